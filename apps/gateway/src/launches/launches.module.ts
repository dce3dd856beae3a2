import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { HttpModule } from '../http/http.module.js';
import { RoundsModule } from '../rounds/rounds.module.js';
import { WalletModule } from '../wallet/wallet.module.js';
import { LaunchCodes } from './launch-codes.service.js';
import { LaunchesController } from './launches.controller.js';
import { LaunchesService } from './launches.service.js';

@Module({
  imports: [AuthModule, HttpModule, RoundsModule, WalletModule],
  controllers: [LaunchesController],
  providers: [LaunchCodes, LaunchesService],
  exports: [LaunchesService],
})
export class LaunchesModule {}
