import { WalletMessage } from '@croupier/contracts';
import type { Service } from '@croupier/messaging';
import { CurrencyRegister } from './currency.register.js';
import { HistoryRepository } from './history.repository.js';
import { RedriveTimer } from './redrive.timer.js';
import { WalletController } from './wallet.controller.js';
import { WalletRepository } from './wallet.repository.js';
import { walletProjections } from './wallet.projections.js';
import { walletSchema } from './wallet.schema.js';

export const wallet: Service = {
  name: 'wallet',
  schema: walletSchema,
  projections: walletProjections,
  messages: WalletMessage,
  keys: [],
  controllers: [WalletController],
  providers: [CurrencyRegister, WalletRepository, HistoryRepository, RedriveTimer],
};
