import { accountKey, decimalsOf, formatAmount, siftAndBackfill, unitsOf } from 'croupier/consumer';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/** Totals by currency, in one file that stands in for your database. */
export class Books {
  constructor(file, readLedger) {
    this.file = file;
    this.readLedger = readLedger;
    this.state = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { totals: {}, positions: {} };
  }

  /** `cursor` is the HTTP feed's. */
  async take(entries, cursor = this.state.cursor) {
    if (entries.length === 0) return;
    const { totals, positions } = structuredClone(this.state);
    const sifted = await siftAndBackfill(entries, Object.values(positions), this.readLedger);

    for (const { currency, changes } of sifted.fresh) {
      const books = (totals[currency] ??= {});
      for (const [book, change] of Object.entries(changes)) books[book] = add(books[book] ?? '0', change);
    }
    for (const position of sifted.positions) positions[accountKey(position)] = position;
    this.#commit({ totals, positions, cursor });

    console.log(
      JSON.stringify({ booked: sifted.fresh.length, duplicates: sifted.duplicates, backfilled: sifted.gaps }),
    );
  }

  /** A rename is atomic, so the totals and the positions are saved together or not at all. */
  #commit(state) {
    writeFileSync(`${this.file}.next`, JSON.stringify(state, null, 2), { flush: true });
    renameSync(`${this.file}.next`, this.file);
    this.state = state;
  }
}

/** Every amount in a currency has the same decimals. */
function add(total, change) {
  return formatAmount(unitsOf(total) + unitsOf(change), decimalsOf(change));
}
