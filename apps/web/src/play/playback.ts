import { signal } from '@preact/signals';
import { prefersStillness } from '../games/kit/motion.js';

/** The one clock of an animation. With reduced motion it is at its end from the start. */
export class Playback {
  /** From 0 to 1. */
  readonly t = signal(0);
  readonly ended: Promise<void>;
  #end = (): void => undefined;

  constructor(readonly durationMs: number) {
    this.ended = new Promise((resolve) => (this.#end = resolve));
    const start = performance.now();
    const frame = () => {
      const elapsed = performance.now() - start;
      if (elapsed >= durationMs || this.t.peek() === 1) return this.skip();
      this.t.value = elapsed / durationMs;
      requestAnimationFrame(frame);
    };
    if (prefersStillness()) this.skip();
    else frame();
  }

  skip(): void {
    this.t.value = 1;
    this.#end();
  }
}
