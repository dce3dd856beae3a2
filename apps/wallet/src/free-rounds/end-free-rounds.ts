import type { FreeRoundsEnded, MessageOf } from '@croupier/contracts';
import { answer, type Outgoing, refuse } from '@croupier/messaging';
import { decimalsOf, formatAmount } from '@croupier/money';
import { callIdOf } from '../calls/call.js';
import { payTotal } from '../calls/pay-out.js';
import type { Wallets } from '../ledger/wallets.js';
import { type GrantState, isOver, showGrant } from './grants.js';

/** A grant that has ended already stays as it is, and the answer says how it ended. */
export function endFreeRounds(wallets: Wallets, message: MessageOf<'end-free-rounds.v1'>): Outgoing[] {
  const { playerId, freeRoundsId, by, forfeits, replyTo } = message;
  const [grant, { now }] = [wallets.grants.get(freeRoundsId), wallets.events];
  if (grant?.playerId !== playerId)
    return refuse(replyTo, { code: 'not_found', field: 'id', detail: 'id: there is no such grant' });
  if (grant.endReason === null) {
    if (grant.terms.expiresAt <= now) end(wallets, grant, { reason: 'expired' });
    else if (by) end(wallets, grant, { reason: 'cancelled', by, forfeits });
  }
  return answer(replyTo, showGrant(wallets.grants.get(freeRoundsId) ?? grant, now));
}

/** Call it once for each free round, when it has been settled. */
export function afterFreeRound(wallets: Wallets, freeRoundsId: string): void {
  const grant = wallets.grants.get(freeRoundsId);
  if (grant?.open !== 0) return;
  if (grant.endReason !== null) closeOut(wallets, grant);
  else if (grant.used === grant.terms.rounds) end(wallets, grant, { reason: 'played' });
}

function end(wallets: Wallets, grant: GrantState, how: Pick<FreeRoundsEnded['data'], 'reason' | 'by' | 'forfeits'>) {
  const { freeRoundsId, rounds } = grant.terms;
  const data = { freeRoundsId, unused: rounds - grant.used, ...how };
  wallets.record(grant.playerId, { type: 'croupier.free-rounds.ended.v1', data });
  const ended = wallets.grants.get(freeRoundsId);
  if (ended && isOver(ended)) closeOut(wallets, ended);
}

/** Any other kind of wallet has been paid round by round. */
function closeOut(wallets: Wallets, grant: GrantState): void {
  const { playerId, terms, won, forfeits } = grant;
  const wallet = wallets.ownWalletOf(playerId);
  if (!wallet?.totalsFreeRounds) return;
  if (!forfeits) return payTotal(wallets, wallet, grant);
  if (won === 0n) return;
  const { freeRoundsId, reference, currency, by } = terms;
  const show = (units: bigint) => formatAmount(units, decimalsOf(terms.amount));
  const data = {
    ...({ transferId: callIdOf(freeRoundsId, 'forfeit'), reference, direction: 'debit' } as const),
    ...{ amount: show(won), currency, by, reason: 'the free rounds were cancelled, with their winnings' },
    balance: show(wallets.account(playerId, currency).books.available - won),
  };
  wallets.record(playerId, { type: 'croupier.transfer.made.v1', data });
}
