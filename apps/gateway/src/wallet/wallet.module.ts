import { Module } from '@nestjs/common';
import { WalletCallsController } from './wallet-calls.controller.js';
import { WalletCallsService } from './wallet-calls.service.js';
import { WalletController } from './wallet.controller.js';
import { WalletService } from './wallet.service.js';

@Module({
  controllers: [WalletController, WalletCallsController],
  providers: [WalletService, WalletCallsService],
  exports: [WalletService],
})
export class WalletModule {}
