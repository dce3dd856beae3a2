import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { HistoryRepository } from './history.repository.js';
import { OpenStakeEntity } from './open-stake.entity.js';
import { RedriveTimer } from './redrive.timer.js';
import { StakesController } from './stakes.controller.js';
import { OverdueStakesGauge } from './stakes.metrics.js';
import { StakesRepository } from './stakes.repository.js';

@Module({
  imports: [TypeOrmModule.forFeature([OpenStakeEntity])],
  controllers: [StakesController],
  providers: [StakesRepository, HistoryRepository, RedriveTimer, OverdueStakesGauge],
})
export class StakesModule {}
