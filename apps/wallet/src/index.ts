import { WalletMessage } from '@croupier/contracts';
import type { Service } from '@croupier/messaging';
import { WalletModule } from './wallet.module.js';
import { walletProjections } from './wallet.projections.js';
import { walletSchema } from './wallet.schema.js';

export { rollbackMessage } from './feeds/topic-message.js';
export { shardsIn } from './house/house.repository.js';
export { WalletRecovery } from './wallet.recovery.js';

export const wallet: Service = {
  name: 'wallet',
  schema: walletSchema,
  projections: walletProjections,
  messages: WalletMessage,
  keys: [],
  optionalKeys: ['CROUPIER_BRAND_KEY'],
  module: WalletModule,
};
