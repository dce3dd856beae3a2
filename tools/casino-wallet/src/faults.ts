import { createHash } from 'node:crypto';
import type { Order } from './books.js';

/**
 * What can befall one call.
 * - `timeOut`: it is neither applied nor answered.
 * - `failBefore`, `failAfter`: the protocol's own fault is answered, without applying it or after applying it.
 * - `dropAfter`: it is applied, and the connection is closed.
 * - `answerLate`: it is applied at once, and answered after `lateMs`.
 * - `applyLate`: it is applied and answered after `lateMs`, even if the caller has gone and its rollback has come.
 */
export const MISHAPS = ['timeOut', 'failBefore', 'failAfter', 'dropAfter', 'answerLate', 'applyLate'] as const;
export type Mishap = (typeof MISHAPS)[number];

/** A mishap's number is the share of calls that it befalls, from 0 to 1. */
export interface Faults extends Partial<Record<Mishap, number>> {
  /** Before every answer. */
  readonly delayMs?: number;
  /** 2,000 unless given. `release` ends the wait sooner. */
  readonly lateMs?: number;
  /** Every call times out. */
  readonly silent?: boolean;
  /** Wins and totals of free spins are refused, as for a disabled player. */
  readonly refuseWins?: boolean;
  /** The mishaps and silence befall only these kinds of call. */
  readonly only?: readonly Order['kind'][];
}

export class FaultPlan {
  faults: Faults = {};
  /** These come first, in order, each for the next call of its kind. */
  readonly next: { readonly mishap: Mishap; readonly kind?: Order['kind'] }[] = [];
  #draws = 0;

  constructor(private readonly seed: string) {}

  mishapFor({ kind }: Order): Mishap | undefined {
    const index = this.next.findIndex((planned) => (planned.kind ?? kind) === kind);
    if (index >= 0) return this.next.splice(index, 1)[0]?.mishap;

    const { faults } = this;
    if (faults.only?.includes(kind) === false) return undefined;
    if (faults.silent) return 'timeOut';
    if (!MISHAPS.some((mishap) => faults[mishap])) return undefined;
    let draw = createHash('sha256').update(`${this.seed} ${this.#draws++}`).digest().readUInt32BE() / 2 ** 32;
    return MISHAPS.find((mishap) => (draw -= faults[mishap] ?? 0) < 0);
  }
}
