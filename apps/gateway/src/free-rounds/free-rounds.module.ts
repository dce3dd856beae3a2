import { Module } from '@nestjs/common';
import { FreeRoundsController } from './free-rounds.controller.js';
import { FreeRoundsService } from './free-rounds.service.js';

@Module({ controllers: [FreeRoundsController], providers: [FreeRoundsService], exports: [FreeRoundsService] })
export class FreeRoundsModule {}
