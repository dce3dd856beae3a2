import { toLogLine } from '@croupier/contracts';
import { type Frontier, HASH_BYTES, type Subtree } from '@croupier/fairness';
import { nativeTreeHasher } from '@croupier/platform';
import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import { refOf } from '../ref.js';
import type { Sequenced } from './sequencer.js';

/** Subtrees of 64 leaves and more are stored. Smaller ones are hashed again from their leaves when a proof needs them. */
export const STORED_HEIGHT = 6;
/** A block is sent whole in one Kafka message. */
const FULL_CHARACTERS = 512 * 1024;
const PAIR_EVENTS = ['croupier.seed.committed.v1', 'croupier.pair.activated.v1', 'croupier.seed.revealed.v1'];
const CHAIN_EVENTS = ['croupier.chain.created.v1', 'croupier.chain.salted.v1'];

/** The events that one transaction adds to the log. */
export class Block {
  readonly start: number;
  readonly lines: string[] = [];
  readonly hashes: Uint8Array[] = [];
  readonly subtrees: (Subtree & { hash: Uint8Array })[] = [];
  readonly mentions = new Set<string>();
  #characters = 0;

  /** The frontier grows with the block. */
  constructor(private readonly frontier: Frontier) {
    this.start = frontier.size;
  }

  get isFull(): boolean {
    return this.#characters >= FULL_CHARACTERS;
  }

  add({ event, playerId, roundId }: Sequenced): void {
    const line = toLogLine(event, this.frontier.size, playerId);
    const leaf = nativeTreeHasher.leaf(line);
    this.frontier.add(
      leaf,
      (subtree, hash) => subtree.height >= STORED_HEIGHT && this.subtrees.push({ ...subtree, hash }),
    );
    this.lines.push(line);
    this.hashes.push(leaf);
    this.#characters += line.length;
    if (roundId !== undefined) this.mentions.add(roundId);
    const commitment = commitmentIn(event);
    if (typeof commitment === 'string') this.mentions.add(refOf(commitment));
  }
}

/** The commitment that an event of a seed pair's life is about, or the last hash of a chain that is made or salted. */
export function commitmentIn({ type, data }: { type: string; data: unknown }): unknown {
  const { serverSeedHash, chain } = Object(data) as { serverSeedHash?: unknown; chain?: unknown };
  return PAIR_EVENTS.includes(type) ? serverSeedHash : CHAIN_EVENTS.includes(type) ? chain : undefined;
}

export function packLines(lines: readonly string[]): Promise<Buffer> {
  return promisify(deflateRaw)(lines.join('\n'), { level: 3 });
}

export async function unpackLines(packed: Uint8Array): Promise<string[]> {
  return (await promisify(inflateRaw)(packed)).toString().split('\n');
}

export function splitHashes(joined: Uint8Array): Uint8Array[] {
  return Array.from({ length: joined.length / HASH_BYTES }, (_, i) =>
    joined.subarray(i * HASH_BYTES, (i + 1) * HASH_BYTES),
  );
}
