import type { MessageOf, Problem, Transfer, TransferReceipt } from '@croupier/contracts';
import { barrierToDeposit } from '@croupier/controls';
import { answer, type Outgoing, refuse } from '@croupier/messaging';
import { type Currencies, formatAmount } from '@croupier/money';
import { dequal } from 'dequal/lite';
import { inwardOf } from './books.js';
import { CATCHING_UP, currencyOf, insufficientFunds, KEY_REUSED, unknownCurrency } from './refusals.js';
import type { FirstAnswer, Wallets } from './wallets.js';

export function makeTransfer(
  wallets: Wallets,
  { playerId, transfer, replyTo }: MessageOf<'make-transfer.v1'>,
  currencies: Currencies,
): Outgoing[] {
  if (!wallets.knowsBrandOf(playerId)) return refuse(replyTo, CATCHING_UP);
  const { type, data } = wallets.answerTo(transfer.transferId) ?? decide(wallets, playerId, transfer, currencies);
  if (type !== 'croupier.transfer.made.v1' && type !== 'croupier.transfer.refused.v1') {
    throw new Error(`${transfer.transferId} is the id of a round`);
  }
  if (!dequal(meaningOf(data), meaningOf(transfer))) return refuse(replyTo, KEY_REUSED);
  if (type === 'croupier.transfer.refused.v1') return refuse(replyTo, data.problem);
  const { transferId: id, amount, currency, balance } = data;
  return answer(replyTo, { id, amount, currency, balance } satisfies TransferReceipt);
}

function decide(wallets: Wallets, playerId: string, transfer: Transfer, currencies: Currencies): FirstAnswer {
  const refused = (problem: Problem) =>
    wallets.record(playerId, { type: 'croupier.transfer.refused.v1', data: { ...transfer, problem } });

  const currency = currencyOf(currencies, transfer);
  if (!currency) return refused(unknownCurrency(transfer.currency));
  if (wallets.ownWalletOf(playerId))
    return refused({
      code: 'forbidden',
      detail: "the brand's own wallet holds this player's money, so change it there",
    });
  const barrier = transfer.direction === 'deposit' ? barrierToDeposit(wallets, playerId, transfer) : undefined;
  if (barrier) return refused(barrier);
  const { available } = wallets.account(playerId, currency.code).books;
  const after = available + inwardOf(transfer);
  if (after < 0n) return refused(insufficientFunds(available, currency));

  const balance = formatAmount(after, currency.decimals);
  return wallets.record(playerId, { type: 'croupier.transfer.made.v1', data: { ...transfer, balance } });
}

/** Not the operator's key, which may be rotated between two tries. */
function meaningOf({ direction, amount, currency, by, reason }: Transfer) {
  return [direction, amount, currency, by?.actor, reason];
}
