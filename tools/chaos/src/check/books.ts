import { accountKey, type Position, type Settlement, sift } from '@croupier/consumer';
import { unitsOf } from '@croupier/money';
import { addTo } from './diary.js';

/** A finance system's books, kept from the settlement feed alone, with the helper that integrators are given. */
export class ConsumerBooks {
  /** By player. */
  readonly won = new Map<string, bigint>();
  booked = 0;
  duplicates = 0;
  /** First copies come in order, so there must be none. */
  gaps = 0;
  readonly #positions = new Map<string, Position>();

  take(records: readonly Settlement[]): void {
    const stored = records.flatMap((record) => this.#positions.get(accountKey(record)) ?? []);
    const { fresh, positions, duplicates, gaps } = sift(records, stored);
    for (const position of positions) this.#positions.set(accountKey(position), position);
    for (const { playerId, stake, payout } of fresh) addTo(this.won, playerId, unitsOf(payout) - unitsOf(stake));
    this.booked += fresh.length;
    this.duplicates += duplicates;
    this.gaps += gaps.length;
  }
}
