import Fraction from 'fraction.js';
import { type Currency, PLAY_CURRENCY } from './currency.js';

/** The operator's exchange rates: what one of each currency is worth in the base. */
export interface RateTable {
  readonly base: string;
  readonly rates: Readonly<Record<string, string>>;
}

/** Rates in the same base join those in force. Those in another base replace them all, since the two do not compare. */
export function withRates(table: RateTable | undefined, { base, rates }: RateTable): RateTable {
  return { base, rates: { ...(table?.base === base && table.rates), ...rates } };
}

/** What one of `from` is worth in `to`, if the table says. */
export function rateBetween(table: RateTable | undefined, from: string, to: string): Fraction | undefined {
  if (from === to) return new Fraction(1);
  const [ofFrom, ofTo] = [from, to].map((code) => (code === table?.base ? '1' : table?.rates[code]));
  return ofFrom === undefined || ofTo === undefined ? undefined : new Fraction(ofFrom).div(ofTo);
}

/** The most units of a currency that are worth no more than some money, if the table says. Play money counts one for one. */
export function unitsWorth(
  table: RateTable | undefined,
  money: { amount: string; currency: string },
  { code, decimals }: Pick<Currency, 'code' | 'decimals'>,
): bigint | undefined {
  const worth = rateBetween(table, money.currency, code === PLAY_CURRENCY ? money.currency : code)?.mul(money.amount);
  return worth && (worth.n * 10n ** BigInt(decimals)) / worth.d;
}
