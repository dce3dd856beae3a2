import type { MessageOf, Problem, StakeAnswer } from '@croupier/contracts';
import { barrierToExtraStake } from '@croupier/controls';
import { type Outgoing, send } from '@croupier/messaging';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import { awaitDebit, pendingDebit, requestDebit, WALLET_DOWN } from '../calls/debit.js';
import { insufficientFunds } from './refusals.js';
import type { Wallets } from './wallets.js';

type AddStake = MessageOf<'add-stake.v1'>;

/** More stake for an open round, as for a double. The engine shows no card until it has this answer. */
export function addStake(wallets: Wallets, request: AddStake): Outgoing[] {
  const { playerId, roundId, step, replyTo } = request;
  const event = extraStakeOf(wallets, request) ?? decide(wallets, request);
  if (!event) return [];
  const { data, time } = event;
  const problem = 'problem' in data ? data.problem : undefined;
  return [
    send('game-engine', { type: 'stake-answered.v1', playerId, roundId, step, problem, answeredAt: time, replyTo }),
  ];
}

export function extraStakeOf(wallets: Wallets, { playerId, roundId, step }: AddStake): StakeAnswer | undefined {
  return wallets.extraStakesOf(roundId).find(({ subject, data }) => subject === playerId && data.step === step);
}

/** Undefined while the brand's own wallet is being asked. */
function decide(wallets: Wallets, request: AddStake): StakeAnswer | undefined {
  const { playerId, roundId, amount } = request;
  const { game, currency, amount: opening } = wallets.stakeTaken(playerId, roundId).data;
  if (wallets.settlementOf(roundId)) throw new Error(`the round ${roundId} is settled, and takes no more stake`);
  if (decimalsOf(amount) !== decimalsOf(opening))
    throw new Error(`the extra stake of ${roundId} is not in ${currency}`);

  const wallet = wallets.ownWalletOf(playerId);
  const pending = wallet && pendingDebit(wallets, request);
  if (pending) return void awaitDebit(wallets, pending, request);
  const barrier = judgeExtraStake(wallets, request) ?? (wallet?.admit() === false ? WALLET_DOWN : undefined);
  if (barrier) return refuseExtraStake(wallets, request, barrier);
  return wallet
    ? void requestDebit(wallets, wallet, request, { game, amount, currency })
    : takeExtraStake(wallets, request);
}

function extraOf(wallets: Wallets, { playerId, roundId, step, amount }: AddStake) {
  return { roundId, step, amount, currency: wallets.stakeTaken(playerId, roundId).data.currency };
}

export function judgeExtraStake(wallets: Wallets, request: AddStake): Problem | undefined {
  const { playerId, roundId, amount } = request;
  const { currency, freeRoundsId } = wallets.stakeTaken(playerId, roundId).data;
  if (freeRoundsId !== undefined)
    return { code: 'free_rounds_unavailable', detail: 'a free round takes no more stake' };
  const { available } = wallets.account(playerId, currency).books;
  const isShort = unitsOf(amount) > available && !wallets.ownWalletOf(playerId);
  return (
    barrierToExtraStake(wallets, playerId, { amount, currency }) ??
    (isShort ? insufficientFunds(available, { code: currency, decimals: decimalsOf(amount) }) : undefined)
  );
}

export function takeExtraStake(wallets: Wallets, request: AddStake, walletBalance?: string): StakeAnswer {
  const [{ playerId, amount, requestedAt }, extra] = [request, extraOf(wallets, request)];
  const { available } = wallets.account(playerId, extra.currency).books;
  const data = { ...extra, balance: formatAmount(available - unitsOf(amount), decimalsOf(amount)), walletBalance };
  return wallets.record(playerId, { type: 'croupier.stake.added.v1', data }, requestedAt);
}

export function refuseExtraStake(wallets: Wallets, request: AddStake, { code, detail }: Problem): StakeAnswer {
  const { playerId, step, requestedAt } = request;
  const problem = {
    code,
    detail: `${detail.replace(/^amount/, "the action's amount")}; the round goes on from step ${step + 1}`,
  };
  const data = { ...extraOf(wallets, request), problem };
  return wallets.record(playerId, { type: 'croupier.stake.refused.v1', data }, requestedAt);
}
