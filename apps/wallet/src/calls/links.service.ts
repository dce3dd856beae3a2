import { WalletLinks } from '@croupier/brand-wallet';
import { Settings } from '@croupier/settings';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';

@Injectable()
export class Links extends WalletLinks implements OnApplicationShutdown {
  constructor(settings: Settings) {
    super(settings.has('CROUPIER_BRAND_KEY') ? settings.get('CROUPIER_BRAND_KEY') : undefined);
  }

  onApplicationShutdown(): Promise<void> {
    return this.close();
  }
}
