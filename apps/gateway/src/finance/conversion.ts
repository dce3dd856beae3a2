import { invalidField, type RatesSince } from '@croupier/contracts';
import { type RateTable, rateBetween, withRates } from '@croupier/money';
import type { Factor } from './exact-sum.js';

export interface Unit {
  readonly currency: string;
  readonly decimals: number;
}

/** Into one reporting currency, at the rates that held at each time. */
export class Conversion {
  /** The times at which the rates changed, in order. */
  readonly changes: readonly number[];
  readonly #tables: RateTable[] = [];

  constructor(
    readonly into: Unit,
    history: readonly RatesSince[],
  ) {
    this.changes = history.map(({ since }) => since);
    for (const change of history) this.#tables.push(withRates(this.#tables.at(-1), change));
  }

  /** What one unit of a currency was worth, in units of the reporting currency. */
  factorAt(time: number, { currency, decimals }: Unit): Factor {
    const rate = rateBetween(this.#tableAt(time), currency, this.into.currency);
    if (!rate) {
      const when = new Date(time).toISOString();
      throw invalidField('in', `there was no rate from ${currency} to ${this.into.currency} at ${when}`);
    }
    return { n: rate.n * 10n ** BigInt(this.into.decimals), d: rate.d * 10n ** BigInt(decimals) };
  }

  #tableAt(time: number): RateTable | undefined {
    let [low, high] = [0, this.changes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.changes[middle] ?? Infinity) <= time) low = middle + 1;
      else high = middle;
    }
    return this.#tables[low - 1];
  }
}
