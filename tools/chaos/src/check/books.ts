import { accountKey, type Position, type Settlement, sift } from '@croupier/consumer';
import { playerKey } from '@croupier/contracts';
import { CARRY_PER_UNIT, unitsOf } from '@croupier/money';
import { addTo } from './diary.js';

/** A finance system's books, kept from the settlement feed alone, with the helper that integrators are given. */
export class ConsumerBooks {
  booked = 0;
  duplicates = 0;
  /** First copies come in order, so there must be none. */
  gaps = 0;
  /** By player, in the fractions of a unit that remainders are counted in. */
  readonly #won = new Map<string, bigint>();
  readonly #positions = new Map<string, Position>();

  /** In whole units, which is what a player must have been credited. */
  wonBy(playerId: string): bigint {
    const exact = this.#won.get(playerId) ?? 0n;
    return exact / CARRY_PER_UNIT - (exact % CARRY_PER_UNIT < 0n ? 1n : 0n);
  }

  take(records: readonly Settlement[]): void {
    const stored = records.flatMap((record) => this.#positions.get(accountKey(record)) ?? []);
    const { fresh, positions, duplicates, gaps } = sift(records, stored);
    for (const position of positions) this.#positions.set(accountKey(position), position);
    for (const { stake, payout, remainder = '0', ...player } of fresh) {
      addTo(this.#won, playerKey(player), (unitsOf(payout) - unitsOf(stake)) * CARRY_PER_UNIT + unitsOf(remainder));
    }
    this.booked += fresh.length;
    this.duplicates += duplicates;
    this.gaps += gaps.length;
  }
}
