import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AnchorRow } from '../anchors/anchor.entity.js';
import { AnchorsRepository } from '../anchors/anchors.repository.js';
import { CosignedModule } from '../witnesses/cosigned.module.js';
import { LogController } from './log.controller.js';
import { Block, ClockStep, LogHead } from './log.entities.js';
import { LogRepository } from './log.repository.js';

/** Reads of the stored log. Any replica serves them. */
@Module({
  imports: [CosignedModule, TypeOrmModule.forFeature([LogHead, Block, ClockStep, AnchorRow])],
  controllers: [LogController],
  providers: [LogRepository, AnchorsRepository],
  exports: [LogRepository, AnchorsRepository],
})
export class LogModule {}
