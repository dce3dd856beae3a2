import { Module } from '@nestjs/common';
import { GrantExpiryTimer } from './expiry.timer.js';
import { FreeRoundsController } from './free-rounds.controller.js';

@Module({ controllers: [FreeRoundsController], providers: [GrantExpiryTimer] })
export class FreeRoundsModule {}
