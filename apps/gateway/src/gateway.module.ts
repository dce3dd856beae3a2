import { Catalogue } from '@croupier/catalogue';
import { Bus, type RequestBus } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { type DynamicModule, Module } from '@nestjs/common';
import { AuditModule } from './audit/audit.module.js';
import { AuthModule } from './auth/auth.module.js';
import { BackEndModule } from './back-end/back-end.module.js';
import { BrandsModule } from './brands/brands.module.js';
import { ControlsModule } from './controls/controls.module.js';
import { DemoModule } from './demo/demo.module.js';
import { DocsModule } from './docs/docs.module.js';
import { FinanceModule } from './finance/finance.module.js';
import { FreeRoundsModule } from './free-rounds/free-rounds.module.js';
import { GamesModule } from './games/games.module.js';
import { HealthModule } from './health/health.module.js';
import { Host, THIS_THREAD } from './health/host.js';
import { HouseModule } from './house/house.module.js';
import { HttpModule } from './http/http.module.js';
import { LaunchesModule } from './launches/launches.module.js';
import { ParkedModule } from './parked/parked.module.js';
import { ProvidersModule } from './providers/providers.module.js';
import { RoundsModule } from './rounds/rounds.module.js';
import { SeedsModule } from './seeds/seeds.module.js';
import { ShardsModule } from './shards/shards.module.js';
import { TablesModule } from './tables/tables.module.js';
import { WalletModule } from './wallet/wallet.module.js';

export interface GatewayParts {
  readonly settings: Settings;
  readonly bus: RequestBus;
  readonly catalogue: Catalogue;
  readonly demo?: boolean;
  readonly host?: Host;
}

@Module({
  imports: [
    BackEndModule,
    HouseModule,
    HttpModule,
    AuthModule,
    WalletModule,
    GamesModule,
    SeedsModule,
    RoundsModule,
    TablesModule,
    ControlsModule,
    BrandsModule,
    LaunchesModule,
    FreeRoundsModule,
    ProvidersModule,
    FinanceModule,
    AuditModule,
    ShardsModule,
    ParkedModule,
    HealthModule,
    DocsModule,
  ],
})
export class GatewayModule {
  /** Every feature can inject the parts. */
  static for({ settings, bus, catalogue, demo, host = THIS_THREAD }: GatewayParts): DynamicModule {
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Bus, useValue: bus },
      { provide: Catalogue, useValue: catalogue },
      { provide: Host, useValue: host },
    ];
    return { module: GatewayModule, global: true, imports: demo ? [DemoModule] : [], providers, exports: providers };
  }
}
