import { WalletLinks } from '@croupier/brand-wallet';
import { Settings } from '@croupier/settings';
import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Shards } from '../back-end/shards.service.js';
import { House } from './house.service.js';
import { Revocations } from './revocations.service.js';
import { WalletPoller } from './wallet-poller.service.js';

const walletLinks = {
  provide: WalletLinks,
  inject: [Settings],
  useFactory: (settings: Settings) =>
    new WalletLinks(settings.has('CROUPIER_BRAND_KEY') ? settings.get('CROUPIER_BRAND_KEY') : undefined),
};

@Global()
@Module({
  providers: [House, Shards, Revocations, WalletPoller, walletLinks],
  exports: [House, Shards, Revocations, WalletLinks],
})
export class HouseModule implements OnApplicationShutdown {
  constructor(private readonly links: WalletLinks) {}

  async onApplicationShutdown(): Promise<void> {
    await this.links.close();
  }
}
