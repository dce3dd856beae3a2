import type { Problem } from '@croupier/contracts';
import { counter } from '@croupier/telemetry';
import { Shares } from '../shares.js';

const MIN_HELD = 2_048;
const MAX_HELD = 16_384;
/** A caller that holds fewer is refused only when everyone is. */
const MODEST = 64;
/** Whoever asks with no caller is the service itself. */
const OWN = '';
const WINDOW_SECONDS = 5;

const OVERLOADED: Problem = {
  code: 'unavailable',
  detail: 'the server has too many requests under way; send the same request again',
};

const shed = counter('requests_shed', 'Requests that were refused because too many were under way', []);

/** Counts a request as refused for want of room, and gives the refusal. */
export function shedRequest(): Problem {
  shed.inc();
  return OVERLOADED;
}

/**
 * How many requests may be under way at once: as many as were answered in the last five seconds, within bounds. So the
 * wait stays near five seconds at worst, however fast the services are, and the excess is refused before it is queued.
 */
export class Admission {
  readonly #held = new Shares();
  readonly #byBrand = new Shares();
  /** By second. */
  readonly #answered = new Map<number, number>();

  constructor(private readonly nowMs = () => performance.now()) {}

  /** One that is `urgent` has twice the room, so a flood of new bets cannot keep out a move or a health check. */
  hasRoom(urgent: boolean): boolean {
    return this.#held.total < (urgent ? 2 : 1) * this.#room();
  }

  admit(urgent: boolean, caller = OWN, brand?: string): boolean {
    const ofBrand = brand === undefined || urgent ? 0 : this.#byBrand.heldBy(brand);
    if (ofBrand >= MODEST && ofBrand >= this.#room() - this.#held.total) return false;
    const isGreedy = caller !== OWN && this.#held.heldBy(caller) >= MODEST && !this.#held.mayTake(caller, this.#room());
    if (isGreedy || !this.hasRoom(urgent)) return false;
    this.#held.take(caller);
    if (brand !== undefined) this.#byBrand.take(brand);
    return true;
  }

  release(answered: boolean, caller = OWN, brand?: string): void {
    this.#held.giveBack(caller);
    if (brand !== undefined) this.#byBrand.giveBack(brand);
    if (!answered) return;
    const second = Math.floor(this.nowMs() / 1000);
    if (!this.#answered.has(second)) this.#recent();
    this.#answered.set(second, (this.#answered.get(second) ?? 0) + 1);
  }

  #room(): number {
    return this.#held.total < MIN_HELD / 2 ? MIN_HELD : Math.min(Math.max(this.#recent(), MIN_HELD), MAX_HELD);
  }

  #recent(): number {
    let sum = 0;
    for (const [second, count] of this.#answered) {
      if (second < this.nowMs() / 1000 - WINDOW_SECONDS - 0.5) this.#answered.delete(second);
      else sum += count;
    }
    return sum;
  }
}
