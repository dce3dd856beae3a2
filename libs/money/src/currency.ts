import type Fraction from 'fraction.js';
import { formatAmount, unitsOf } from './amount.js';
import { payoutOf } from './payout.js';

export const CURRENCY_CODE_PATTERN = /^[A-Z][A-Z0-9]{1,11}$/;

export interface Currency {
  readonly code: string;
  readonly decimals: number;
  readonly minStake: bigint;
  readonly maxStake: bigint;
  /** The win cap: the most that one round pays. */
  readonly maxPayout: bigint;
  /** The most that one round of a table pays, to all its players together. */
  readonly maxExposure: bigint;
}

export type Currencies = ReadonlyMap<string, Currency>;

/** A currency under one game's own limits, in canonical text. They can only narrow it. */
export function narrowed(
  currency: Currency,
  limits: Record<'minStake' | 'maxStake' | 'maxPayout', string | null>,
): Currency {
  const own = (name: keyof typeof limits) => (limits[name] === null ? currency[name] : unitsOf(limits[name]));
  const least = (...amounts: bigint[]) => amounts.reduce((a, b) => (b < a ? b : a));
  const maxPayout = least(own('maxPayout'), currency.maxPayout);
  return {
    ...currency,
    minStake: own('minStake') > currency.minStake ? own('minStake') : currency.minStake,
    maxStake: least(own('maxStake'), currency.maxStake, maxPayout),
    maxPayout,
  };
}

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

/** ISO 4217's code for no currency. It is all that a guest can hold. */
export const PLAY_CURRENCY = 'XXX';

const PLAY_MONEY: Currency = {
  code: PLAY_CURRENCY,
  decimals: 6,
  minStake: 10n ** 4n,
  maxStake: 10n ** 10n,
  maxPayout: 10n ** 12n,
  maxExposure: 10n ** 13n,
};

/** The operator's own limits for it go first. */
export function withPlayCurrency(currencies: Currencies): Currencies {
  return currencies.has(PLAY_CURRENCY) ? currencies : new Map([...currencies, [PLAY_CURRENCY, PLAY_MONEY]]);
}
