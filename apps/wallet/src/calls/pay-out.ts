/** Paying a brand's own wallet. What is owed stays in the player's balance here until the wallet has acknowledged it. */
import type { Request, WalletLink } from '@croupier/brand-wallet';
import { type Bet, type BetAccepted, cashStakeOf, playerWithKey } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import type { GrantState } from '../free-rounds/grants.js';
import type { Wallets } from '../ledger/wallets.js';
import { callIdFor, callIdOf } from './call.js';
import { grainOf } from './debit.js';

/** Call it when the round has just been settled. A stake that was played is never rolled back, even if its round is void. */
export function payRound(
  wallets: Wallets,
  wallet: WalletLink,
  { subject: playerId, data: bet }: BetAccepted,
  wasPlayed: boolean,
): void {
  const { roundId, game, currency, freeRoundsId } = bet;
  const [debitId, id] = [callIdFor(bet, 'debit'), callIdFor(bet, 'end')];
  const debit = wallets.calls.get(playerId, debitId);
  if (debit) wallets.calls.remove(debit);
  if (freeRoundsId !== undefined && wallet.totalsFreeRounds) return;

  const freeRounds = freeRoundsId && wallets.grants.get(freeRoundsId)?.terms.reference;
  const about = { id, playerId: playerWithKey(playerId).playerId, token: debit?.request.token, freeRounds };
  const round = { ...about, roundId, game, currency, debitId };
  const owed = wasPlayed ? payable(wallets, wallet, playerId, bet) : cashStakeOf(bet);
  const request: Request = wasPlayed
    ? { kind: 'credit', ...round, amount: owed }
    : { kind: 'rollback', ...round, amount: bet.amount, endsRound: true };
  wallets.calls.send({ playerId, request, freeRoundsId, owed });
}

/** Call it when the grant is just over. */
export function payTotal(wallets: Wallets, wallet: WalletLink, { playerId, terms, walletToken }: GrantState): void {
  const { freeRoundsId, reference, currency } = terms;
  const owed = payable(wallets, wallet, playerId, terms);
  const request: Request = {
    ...{ kind: 'free-total', id: callIdOf(freeRoundsId, 'end'), playerId: playerWithKey(playerId).playerId },
    ...{ token: walletToken ?? undefined, currency, amount: owed, freeRounds: reference },
  };
  wallets.calls.send({ playerId, request, freeRoundsId, owed });
}

/**
 * All of the player's balance here that nothing else has a claim on, as far as the wallet can carry it. That is the
 * payout just made, and the parts of a unit that earlier payouts left behind, so rounding makes and loses nothing.
 */
function payable(
  wallets: Wallets,
  wallet: WalletLink,
  playerId: string,
  like: Pick<Bet, 'amount' | 'currency'>,
): string {
  const { currency } = like;
  const underWay = wallets.calls.of(playerId).filter(({ request }) => request.currency === currency);
  const grants = wallet.totalsFreeRounds ? wallets.grants.of(playerId) : [];
  const claims = [
    ...underWay.map(({ owed = '0' }) => unitsOf(owed)),
    ...grants.map(({ terms, won }) => (terms.currency === currency ? won : 0n)),
  ];
  const free = claims.reduce((left, claim) => left - claim, wallets.account(playerId, currency).books.available);
  if (free < 0n) throw new Error(`the player is owed more than the balance in ${currency}: run croupier reconcile`);
  return formatAmount(free - (free % grainOf(wallet, like)), decimalsOf(like.amount));
}
