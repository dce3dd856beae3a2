import { Module } from '@nestjs/common';
import { TablesModule } from '../tables/tables.module.js';
import { ArtController } from './art.controller.js';
import { GamesController } from './games.controller.js';
import { GamesService } from './games.service.js';
import { OnchainController } from './onchain.controller.js';

@Module({
  imports: [TablesModule],
  controllers: [ArtController, GamesController, OnchainController],
  providers: [GamesService],
  exports: [GamesService],
})
export class GamesModule {}
