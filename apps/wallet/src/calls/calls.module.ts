import { Module } from '@nestjs/common';
import { HouseModule } from '../house/house.module.js';
import { WalletCaller } from './caller.service.js';
import { CallsController } from './calls.controller.js';
import { CallsRepository } from './calls.repository.js';
import { Links } from './links.service.js';
import { RetryTimer } from './retry.timer.js';

/** The calls to brands' own wallets. */
@Module({
  imports: [HouseModule],
  controllers: [CallsController],
  providers: [CallsRepository, Links, WalletCaller, RetryTimer],
  exports: [Links, WalletCaller],
})
export class CallsModule {}
