import type Fraction from 'fraction.js';
import { formatAmount } from './amount.js';
import { payoutOf } from './payout.js';

export const CURRENCY_CODE_PATTERN = /^[A-Z][A-Z0-9]{1,11}$/;

export interface Currency {
  readonly code: string;
  readonly decimals: number;
  readonly minStake: bigint;
  readonly maxStake: bigint;
  /** The win cap: the most that one round pays. */
  readonly maxPayout: bigint;
}

export type Currencies = ReadonlyMap<string, Currency>;

export interface LimitBreach {
  readonly code: 'stake_out_of_range' | 'prize_over_cap';
  readonly field: 'amount';
  readonly detail: string;
}

/** `onlyPrize` is the multiplier of a bet that has one way to win: capping it would change the game's odds. */
export function breachOfLimits(currency: Currency, stake: bigint, onlyPrize?: Fraction): LimitBreach | undefined {
  const show = (units: bigint) => `${formatAmount(units, currency.decimals)} ${currency.code}`;
  if (stake < currency.minStake || stake > currency.maxStake) {
    const detail = `amount must be from ${show(currency.minStake)} to ${show(currency.maxStake)}`;
    return { code: 'stake_out_of_range', field: 'amount', detail };
  }
  const prize = onlyPrize ? payoutOf(stake, onlyPrize) : 0n;
  if (prize > currency.maxPayout) {
    const detail = `amount would win ${show(prize)}, and a round pays at most ${show(currency.maxPayout)}`;
    return { code: 'prize_over_cap', field: 'amount', detail };
  }
  return undefined;
}
