import type { Round } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import { ownStakeOf } from '../session/purse.js';

export interface Total {
  currency: string;
  rounds: number;
  /** Of those, the free ones. What they paid is counted, and their stakes are not. */
  free: number;
  staked: string;
  paid: string;
  net: string;
}

export function netOf(staked: string, paid: string): string {
  return formatAmount(unitsOf(paid) - unitsOf(staked), decimalsOf(staked));
}

/** By currency. A round that is still open, or was refunded, has not been won or lost, and does not count. */
export function totalsOf(rounds: readonly Round[]): Total[] {
  const settled = rounds.filter(({ status }) => status === 'settled');
  return [...new Set(settled.map(({ currency }) => currency))].sort().map((currency) => {
    const own = settled.filter((round) => round.currency === currency);
    const staked = sum(own.map(ownStakeOf));
    const paid = sum(own.flatMap(({ payout }) => payout ?? []));
    const free = own.filter(({ freeRoundsId }) => freeRoundsId !== undefined).length;
    return { currency, rounds: own.length, free, staked, paid, net: netOf(staked, paid) };
  });
}

function sum(amounts: string[]): string {
  const units = amounts.reduce((total, amount) => total + unitsOf(amount), 0n);
  return formatAmount(units, decimalsOf(amounts[0] ?? '0'));
}
