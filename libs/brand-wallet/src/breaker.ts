const FAILURES_IN_A_ROW = 5;
const SILENCE_MS = 2_000;
const TRIAL_REST_MS = 1_000;

/** Tells when a wallet is down, so that bets are refused at once and do not each wait for a timeout. */
export class Breaker {
  #failures = 0;
  #outstanding = 0;
  /** When the first call since the latest answer was made. So one lost call among answered ones is not silence. */
  #silentSinceMs = Infinity;
  #admittedMs = -Infinity;

  constructor(private readonly nowMs = () => performance.now()) {}

  admit(): boolean {
    const nowMs = this.nowMs();
    const isDown = this.#failures >= FAILURES_IN_A_ROW || nowMs - this.#silentSinceMs >= SILENCE_MS;
    if (isDown && nowMs - this.#admittedMs < TRIAL_REST_MS) return false;
    this.#admittedMs = nowMs;
    return true;
  }

  started(): void {
    this.#outstanding++;
    if (this.#silentSinceMs === Infinity) this.#silentSinceMs = this.nowMs();
  }

  ended(isAnswered: boolean): void {
    this.#outstanding--;
    this.#failures = isAnswered ? 0 : this.#failures + 1;
    if (isAnswered || this.#outstanding === 0) this.#silentSinceMs = Infinity;
  }
}
