import type { TableBet } from '@croupier/contracts';
import { MIN_TARGET, type SharedParams, toHundredths } from '@croupier/games';
import { unitsOf } from '@croupier/money';

/** An open bet. */
export interface Seat {
  readonly bet: TableBet;
  readonly stake: bigint;
  readonly hasTarget: boolean;
  readonly maxExposure: bigint;
  /** Where it is paid by itself, in hundredths: at its target, or where its prize reaches the win cap. */
  readonly stop: number;
}

export function seatOf(bet: TableBet, { target }: SharedParams): Seat {
  const stake = unitsOf(bet.amount);
  const atCap = Math.max(MIN_TARGET, Number((100n * unitsOf(bet.maxPayout) + stake - 1n) / stake));
  return {
    bet,
    stake,
    hasTarget: target !== undefined,
    maxExposure: unitsOf(bet.maxExposure),
    stop: Math.min(atCap, target ? toHundredths(target) : atCap),
  };
}

/** A round's open bets in one currency, under the cap on all that the round may pay in it. */
export class Pot {
  readonly #open = new Set<Seat>();
  /** Lowest stop last. It is sorted when first needed, and seats that have left are dropped as they are met. */
  #byStop?: Seat[];
  /** The highest that any bet was staked under, so that no bet is held to a lower one than its own. */
  #cap = 0n;
  #staked = 0n;
  #paid = 0n;
  /** In hundredths of a unit. */
  #promised = 0n;

  /** In a `live` game the table can cash everybody out, so a bet is promised only the least cash-out. */
  constructor(private readonly live: boolean) {}

  get seats(): Seat[] {
    return [...this.#open];
  }

  /** The highest multiplier at which all open bets could still be paid. Paying one at or under it never lowers it. */
  get ceiling(): number {
    return this.live && this.#staked > 0n ? Number((100n * (this.#cap - this.#paid)) / this.#staked) : Infinity;
  }

  get firstToStop(): Seat | undefined {
    const queue = (this.#byStop ??= this.seats.sort((a, b) => a.stop - b.stop).reverse());
    for (let seat = queue.at(-1); seat && !this.#open.has(seat); seat = queue.at(-1)) queue.pop();
    return queue.at(-1);
  }

  hasRoomFor(seat: Seat): boolean {
    return this.#promised + this.#promiseTo(seat) <= 100n * this.#capWith(seat);
  }

  add(seat: Seat): void {
    this.#cap = this.#capWith(seat);
    this.#open.add(seat);
    this.#byStop = undefined;
    this.#staked += seat.stake;
    this.#promised += this.#promiseTo(seat);
  }

  remove(seat: Seat, payout: bigint): void {
    this.#open.delete(seat);
    this.#staked -= seat.stake;
    this.#paid += payout;
  }

  #capWith({ maxExposure }: Seat): bigint {
    return maxExposure > this.#cap ? maxExposure : this.#cap;
  }

  #promiseTo({ stake, stop }: Seat): bigint {
    return stake * BigInt(this.live ? MIN_TARGET : stop);
  }
}
