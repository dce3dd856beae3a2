import { z } from 'zod';
import { Amount, CurrencyCode, GameId, Id, usersText } from '../fields.js';
import { cloudEvent } from './envelope.js';

/** What a brand's own wallet has acknowledged. To our ledger that wallet is the cashier. */

export const TransactionKind = z.enum(['debit', 'credit', 'rollback']);
export type TransactionKind = z.infer<typeof TransactionKind>;

export const WalletReference = usersText(255);

export const Transaction = z.object({
  transactionId: Id,
  kind: TransactionKind.describe('A debit takes from the wallet, a credit pays into it, and a rollback undoes a debit'),
  amount: Amount,
  currency: CurrencyCode,
  roundId: Id.optional().describe('Only the total of a grant of free rounds has none'),
  game: GameId.optional(),
  freeRoundsId: Id.optional(),
  reverses: Id.optional().describe('For a rollback: the debit'),
  walletId: WalletReference.optional().describe("The wallet's own id for it, if its protocol gives one"),
  walletBalance: Amount.optional().describe('As the wallet reported it'),
});
export type Transaction = z.infer<typeof Transaction>;

/** A debit adds to the player's balance here, and the stake that it pays for is the next event. The others take from it. */
export const FundsMoved = cloudEvent('wallet', 'croupier.funds.moved.v1', Transaction.extend({ balance: Amount }));
export type FundsMoved = z.infer<typeof FundsMoved>;

/** The rollback of a debit that never became a stake, because its outcome was unknown or its bet was refused. It moves nothing here. */
export const DebitReversed = cloudEvent('wallet', 'croupier.debit.reversed.v1', Transaction);
export type DebitReversed = z.infer<typeof DebitReversed>;
