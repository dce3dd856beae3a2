/**
 * HMAC-SHA256 (RFC 2104) of many messages under one key, on noble's compression function. The key's two blocks are
 * hashed once and the padding is written in place, so a short message costs two compressions and no allocation.
 * That function is not public, so the package is pinned.
 */
import { _SHA256, sha256 } from '@noble/hashes/sha2.js';

const [BLOCK, DIGEST, WORDS] = [64, 32, 8];
const [INNER_PAD, OUTER_PAD, END_MARK] = [0x36, 0x5c, 0x80];
/** The end mark, and the length in 64 bits. */
const MIN_PADDING = 9;

class Compressor extends _SHA256 {
  /** The state, until the next call. */
  run(from: Int32Array, blocks: DataView, length: number): Int32Array {
    for (let i = 0; i < WORDS; i++) this.S[i] = from[i] ?? 0;
    for (let at = 0; at < length; at += BLOCK) this.process(blocks, at);
    return this.S;
  }

  static start(): Int32Array {
    return new Compressor().S;
  }
}

const [compressor, START] = [new Compressor(), Compressor.start()];
const outerBlock = new DataView(new ArrayBuffer(BLOCK));
pad(outerBlock, DIGEST);

export class KeyedHmac {
  /** The caller writes each message at the start. What follows a message is overwritten. */
  readonly message: Uint8Array;
  readonly #blocks: DataView;
  readonly #inner: Int32Array;
  readonly #outer: Int32Array;

  constructor(key: Uint8Array, maxMessageBytes: number) {
    const short = key.length > BLOCK ? sha256(key) : key;
    this.message = new Uint8Array(paddedLength(maxMessageBytes));
    this.#blocks = new DataView(this.message.buffer);
    const stateAfter = (mask: number) => {
      for (let i = 0; i < BLOCK; i++) this.message[i] = (short[i] ?? 0) ^ mask;
      return compressor.run(START, this.#blocks, BLOCK).slice();
    };
    [this.#inner, this.#outer] = [stateAfter(INNER_PAD), stateAfter(OUTER_PAD)];
    this.message.fill(0);
  }

  /** Of the first `length` bytes of `message`. */
  digestInto(length: number, out: Uint8Array, at: number): void {
    const inner = compressor.run(this.#inner, this.#blocks, pad(this.#blocks, length));
    for (let i = 0; i < WORDS; i++) outerBlock.setInt32(4 * i, inner[i] ?? 0);
    const outer = compressor.run(this.#outer, outerBlock, BLOCK);
    for (let i = 0; i < DIGEST; i++) out[at + i] = (outer[i >> 2] ?? 0) >>> (24 - 8 * (i & 3));
  }
}

function paddedLength(length: number): number {
  return BLOCK * Math.ceil((length + MIN_PADDING) / BLOCK);
}

/** As in FIPS 180-4, 5.1.1, for a message that follows the key's block. Gives the padded length. */
function pad(blocks: DataView, length: number): number {
  const end = paddedLength(length);
  blocks.setUint8(length, END_MARK);
  for (let at = length + 1; at < end - 4; at++) blocks.setUint8(at, 0);
  blocks.setUint32(end - 4, 8 * (BLOCK + length));
  return end;
}
