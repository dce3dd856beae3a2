import { ByteStream } from './byte-stream.js';

export const BYTES_PER_FLOAT = 4;
const WORDS = 2 ** 32;

/**
 * `standard` is the published scheme, whose `below(n)` is biased by up to n / 2^32. `uniform` gives the same results
 * but skips the few words that cause the bias.
 */
export type Scheme = 'standard' | 'uniform';

/** The draw needs more of the stream than it was given. */
export class OutOfBytesError extends RangeError {}

/** One word of the stream and what became of it. */
export interface DrawStep {
  readonly cursor: number;
  readonly word: number;
  readonly float: number;
  /** For `below`: its bound, and its result unless the word was skipped. */
  bound?: number;
  result?: number;
  /** For `take`: the item that stood at `result` in the pool. */
  taken?: number;
}

/**
 * Reads a round's bytes as random choices: those given, or as many as it takes of a stream. Given a `trace`, it adds a
 * step to it for each word.
 */
export class Draws {
  #offset = 0;

  constructor(
    private readonly source: Uint8Array | ByteStream,
    readonly scheme: Scheme = 'standard',
    private readonly trace?: DrawStep[],
  ) {}

  get bytesUsed(): number {
    return this.#offset;
  }

  /** The next big-endian 32-bit word over 2^32: in [0, 1), and exact in a double. */
  float(): number {
    return this.#word() / WORDS;
  }

  /**
   * `floor(float × bound)`, exact for any bound up to 2^21. Of the words that give one result, `uniform` keeps just
   * floor(2^32 / bound): Lemire, "Fast Random Integer Generation in an Interval" (2019), algorithm 5.
   */
  below(bound: number): number {
    for (;;) {
      const scaled = this.#word() * bound;
      const skipped = this.scheme === 'uniform' && scaled % WORDS < WORDS % bound;
      const result = skipped ? undefined : Math.floor(scaled / WORDS);
      if (this.trace) this.#note({ bound, result });
      if (result !== undefined) return result;
    }
  }

  /**
   * Takes `count` of 0 … size - 1. The pool stays in ascending order and closes each gap; swapping in the last item,
   * as the usual Fisher-Yates does, would give other results.
   */
  take(count: number, size: number): number[] {
    const pool = Array.from({ length: size }, (_, item) => item);
    const taken: number[] = [];
    for (let i = 0; i < count; i++) {
      taken.push(...pool.splice(this.below(pool.length), 1));
      if (this.trace) this.#note({ taken: taken[i] });
    }
    return taken;
  }

  #word(): number {
    const at = this.#offset;
    const bytes = this.source instanceof ByteStream ? this.source.reach(at + BYTES_PER_FLOAT) : this.source;
    if (at + BYTES_PER_FLOAT > bytes.length) {
      throw new OutOfBytesError(`the draw needs more than the ${bytes.length} bytes given`);
    }
    let word = 0;
    for (let i = 0; i < BYTES_PER_FLOAT; i++) word = word * 256 + (bytes[at + i] ?? 0);
    this.trace?.push({ cursor: this.#offset / BYTES_PER_FLOAT, word, float: word / WORDS });
    this.#offset += BYTES_PER_FLOAT;
    return word;
  }

  #note(outcome: Partial<DrawStep>): void {
    Object.assign(this.trace?.at(-1) ?? {}, outcome);
  }
}
