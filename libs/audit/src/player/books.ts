/** Recomputes a player's balances from the wallet's events. It shares no code with the wallet's own ledger. */
import { cashStakeOf, isMoneyEvent, type MoneyEvent, type WalletEvent } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import type { Finding } from '../findings.js';
import { followCarry } from './carry.js';
import type { PlayerState } from './state.js';

/** With `isWalletsWord`, the money is in a brand's own wallet, and these books cannot say what was there. */
export function* postToBooks(player: PlayerState, event: WalletEvent, isWalletsWord: boolean): Generator<Finding> {
  const { accounts, partial } = player;
  if (player.debited || event.type === 'croupier.funds.moved.v1') yield* followDebit(player, event);
  if (!isMoneyEvent(event)) return;
  const { data } = event;
  const known = accounts[data.currency];
  if ('problem' in data && data.problem.code === 'insufficient_funds' && known && !isWalletsWord) {
    if (unitsOf(data.amount) <= unitsOf(known.balance)) {
      yield { code: 'balance_mismatch', message: `${data.amount} was refused for want of funds that were there` };
    }
  }
  const movement = movementOf(event);
  if (!movement) return;

  const decimals = decimalsOf(known?.balance ?? movement.balance);
  const misfit = [movement.amount, movement.balance].find((text) => decimalsOf(text) !== decimals);
  if (misfit !== undefined) {
    yield { code: 'balance_mismatch', message: `${misfit} lacks the ${decimals} decimals of ${data.currency}` };
  }
  const balance = formatAmount(unitsOf(known?.balance ?? '0') + movement.sign * unitsOf(movement.amount), decimals);
  if (balance !== movement.balance && (known || !partial)) {
    const message = `the balance is recorded as ${movement.balance}, but the events give ${balance}`;
    yield { code: 'balance_mismatch', message };
  }
  // Going on from the recorded balance reports each fault once, and not again at every later event.
  const account = (accounts[data.currency] ??= { balance, settlements: partial ? undefined : 0 });
  account.balance = movement.balance;
  yield* followCarry(account, event, partial);

  if (event.type !== 'croupier.round.settled.v1') return;
  const { sequence } = event.data;
  const due = account.settlements === undefined ? sequence : account.settlements + 1;
  if (sequence !== due) yield { code: 'sequence_broken', message: `the sequence is ${sequence}, not ${due}` };
  account.settlements = sequence;
}

/** A debit is booked only with the stake that it pays for. */
function* followDebit(player: PlayerState, { type, data }: WalletEvent): Generator<Finding> {
  const { debited } = player;
  const isStake = type === 'croupier.stake.added.v1' || (type === 'croupier.bet.accepted.v1' && !data.freeRoundsId);
  if (debited && !(isStake && data.roundId === debited.roundId && data.currency === debited.currency)) {
    const message = `${debited.amount} ${debited.currency} was taken from the brand's wallet, and its stake does not follow`;
    yield { code: 'balance_mismatch', message, roundId: debited.roundId };
  }
  const isDebit = type === 'croupier.funds.moved.v1' && data.kind === 'debit';
  player.debited = isDebit ? { roundId: data.roundId, amount: data.amount, currency: data.currency } : undefined;
}

function movementOf({ type, data }: MoneyEvent): { sign: bigint; amount: string; balance: string } | undefined {
  switch (type) {
    case 'croupier.transfer.made.v1':
      return {
        sign: data.direction === 'deposit' || data.direction === 'credit' ? 1n : -1n,
        amount: data.amount,
        balance: data.balance,
      };
    case 'croupier.funds.moved.v1':
      return { sign: data.kind === 'debit' ? 1n : -1n, amount: data.amount, balance: data.balance };
    case 'croupier.bet.accepted.v1':
      return { sign: -1n, amount: cashStakeOf(data), balance: data.balance };
    case 'croupier.stake.added.v1':
      return { sign: -1n, amount: data.amount, balance: data.balance };
    case 'croupier.rounding.credited.v1':
      return { sign: 1n, amount: data.amount, balance: data.balance };
    case 'croupier.round.settled.v1':
      return { sign: 1n, amount: data.payout, balance: data.balance };
    case 'croupier.transfer.refused.v1':
    case 'croupier.bet.refused.v1':
    case 'croupier.stake.refused.v1':
      return undefined;
  }
}
