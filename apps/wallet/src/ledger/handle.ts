import type { WalletMessage } from '@croupier/contracts';
import type { Outgoing } from '@croupier/messaging';
import type { Currencies } from '@croupier/money';
import { endCall } from '../calls/end-call.js';
import { changeControl } from '../controls/change-control.js';
import { changeRates } from '../controls/change-rates.js';
import { endFreeRounds } from '../free-rounds/end-free-rounds.js';
import { grantFreeRounds } from '../free-rounds/grant-free-rounds.js';
import { changeBrand } from '../house/change-brand.js';
import { changeShard } from '../house/change-shard.js';
import { addStake } from './add-stake.js';
import { underFirstId } from './first-id.js';
import { makeTransfer } from './make-transfer.js';
import { placeBet } from './place-bet.js';
import { refundBet, settleRound } from './settle-round.js';
import type { Wallets } from './wallets.js';

export function handle(wallets: Wallets, sent: WalletMessage, currencies: Currencies): Outgoing[] {
  const message = underFirstId(wallets, sent);
  switch (message.type) {
    case 'make-transfer.v1':
      return makeTransfer(wallets, message, currencies);
    case 'change-control.v1':
      return changeControl(wallets, message);
    case 'change-rates.v1':
      return changeRates(wallets, message);
    case 'change-brand.v1':
      return changeBrand(wallets, message);
    case 'change-shard.v1':
      return changeShard(wallets, message);
    case 'grant-free-rounds.v1':
      return grantFreeRounds(wallets, message, currencies);
    case 'end-free-rounds.v1':
      return endFreeRounds(wallets, message);
    case 'call-ended.v1':
      return endCall(wallets, message, currencies);
    case 'place-bet.v1':
      return placeBet(wallets, message, currencies);
    case 'add-stake.v1':
      return addStake(wallets, message);
    case 'nonce-refused.v1':
      return refundBet(wallets, message);
    case 'round-played.v1':
      return settleRound(wallets, message);
  }
}
