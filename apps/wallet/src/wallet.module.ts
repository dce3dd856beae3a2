import { Module } from '@nestjs/common';
import { ControlsModule } from './controls/controls.module.js';
import { FeedsModule } from './feeds/feeds.module.js';
import { FreeRoundsModule } from './free-rounds/free-rounds.module.js';
import { HouseModule } from './house/house.module.js';
import { CodesController } from './launches/codes.controller.js';
import { LedgerModule } from './ledger/ledger.module.js';
import { PlacementModule } from './placement/placement.module.js';
import { ReportsModule } from './reports/reports.module.js';
import { StakesModule } from './stakes/stakes.module.js';
import { StartsController } from './starts/starts.controller.js';
import { WalletRecovery } from './wallet.recovery.js';

@Module({
  imports: [
    HouseModule,
    LedgerModule,
    PlacementModule,
    FreeRoundsModule,
    ControlsModule,
    StakesModule,
    FeedsModule,
    ReportsModule,
  ],
  controllers: [StartsController, CodesController],
  providers: [WalletRecovery],
})
export class WalletModule {}
