const MIN_HELD = 2_048;
const MAX_HELD = 16_384;
const WINDOW_SECONDS = 5;

/**
 * How many requests may be under way at once: as many as were answered in the last five seconds, within bounds. So the
 * wait stays near five seconds at worst, however fast the services are, and the excess is refused before it is queued.
 */
export class Admission {
  #held = 0;
  /** By second. */
  readonly #answered = new Map<number, number>();

  constructor(private readonly nowMs = () => performance.now()) {}

  /** One that is `urgent` has twice the room, so a flood of new bets cannot keep out a move or a health check. */
  hasRoom(urgent: boolean): boolean {
    const room = this.#held < MIN_HELD ? MIN_HELD : Math.min(Math.max(this.#recent(), MIN_HELD), MAX_HELD);
    return this.#held < (urgent ? 2 * room : room);
  }

  admit(urgent: boolean): boolean {
    if (!this.hasRoom(urgent)) return false;
    this.#held++;
    return true;
  }

  release(answered: boolean): void {
    this.#held--;
    if (!answered) return;
    const second = Math.floor(this.nowMs() / 1000);
    if (!this.#answered.has(second)) this.#recent();
    this.#answered.set(second, (this.#answered.get(second) ?? 0) + 1);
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
