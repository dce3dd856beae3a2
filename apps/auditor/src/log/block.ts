import { toLogLine } from '@croupier/contracts';
import { type Frontier, HASH_BYTES, type Subtree } from '@croupier/fairness';
import { inBatches } from '@croupier/messaging';
import { refOf } from '../ref.js';
import { LineWriter } from './line-writer.js';
import { packLines } from './packed-lines.js';
import type { Sequenced } from './sequencer.js';

/** Subtrees of 64 leaves and more are stored. Smaller ones are hashed again from their leaves when a proof needs them. */
export const STORED_HEIGHT = 6;
/** A block is sent whole in one Kafka message, which this many bytes fit however badly they compress. */
const FULL_BYTES = 512 * 1024;
/** Blocks that are made together compress a quarter better as one. */
const JOINED = { blocks: 4, bytes: 300_000 };
const PAIR_EVENTS = ['croupier.seed.committed.v1', 'croupier.pair.activated.v1', 'croupier.seed.revealed.v1'];
const CHAIN_EVENTS = ['croupier.chain.created.v1', 'croupier.chain.salted.v1'];

/** A block that is complete, with the tree as it stood after its last event. */
export interface EndedBlock extends Pick<Block, 'start' | 'subtrees' | 'mentions'> {
  readonly size: number;
  /** In UTF-8, each after a line feed. */
  readonly lines: Buffer;
  readonly root: Uint8Array;
  readonly frontier: Buffer;
  readonly completeAt: string;
}

/** The events between two checkpoints. */
export class Block {
  readonly start: number;
  readonly subtrees: (Subtree & { hash: Uint8Array })[] = [];
  readonly mentions = new Set<string>();
  readonly #lines = new LineWriter();

  /** The frontier grows with the block. */
  constructor(private readonly frontier: Frontier) {
    this.start = frontier.size;
  }

  get isFull(): boolean {
    return this.#lines.length >= FULL_BYTES;
  }

  add({ event, playerId, roundId }: Sequenced): void {
    const leaf = this.#lines.add(toLogLine(event, this.frontier.size, playerId));
    this.frontier.add(
      leaf,
      (subtree, hash) => subtree.height >= STORED_HEIGHT && this.subtrees.push({ ...subtree, hash }),
    );
    if (roundId !== undefined) this.mentions.add(roundId);
    const commitment = commitmentIn(event);
    if (typeof commitment === 'string') this.mentions.add(refOf(commitment));
  }

  end(completeAt: string): EndedBlock {
    const [{ start, subtrees, mentions }, lines] = [this, this.#lines.written];
    const { size, root, hashes } = this.frontier;
    return { start, lines, subtrees, mentions, size, root, frontier: Buffer.concat(hashes), completeAt };
  }
}

/** The blocks as they are stored. One with no lines has nothing packed. */
export async function packBlocks(blocks: readonly EndedBlock[]): Promise<(EndedBlock & { packed?: Buffer })[]> {
  const pack = async (block: EndedBlock) => ({
    ...block,
    packed: block.lines.length > 0 ? await packLines(block.lines.subarray(1)) : undefined,
  });
  const stored = [];
  for (const group of inBatches(blocks, JOINED.blocks)) {
    const joined = await pack(join(group));
    const fits = group.length === 1 || (joined.packed?.length ?? 0) <= JOINED.bytes;
    stored.push(...(fits ? [joined] : await Promise.all(group.map(pack))));
  }
  return stored;
}

function join(blocks: EndedBlock[]): EndedBlock {
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last) throw new RangeError('there are no blocks to join');
  return {
    ...last,
    start: first.start,
    lines: Buffer.concat(blocks.map(({ lines }) => lines)),
    subtrees: blocks.flatMap(({ subtrees }) => subtrees),
    mentions: new Set(blocks.flatMap(({ mentions }) => [...mentions])),
  };
}

/** The commitment that an event of a seed pair's life is about, or the last hash of a chain that is made or salted. */
export function commitmentIn({ type, data }: { type: string; data: unknown }): unknown {
  const { serverSeedHash, chain } = Object(data) as { serverSeedHash?: unknown; chain?: unknown };
  return PAIR_EVENTS.includes(type) ? serverSeedHash : CHAIN_EVENTS.includes(type) ? chain : undefined;
}

export function splitHashes(joined: Uint8Array): Uint8Array[] {
  return Array.from({ length: joined.length / HASH_BYTES }, (_, i) =>
    joined.subarray(i * HASH_BYTES, (i + 1) * HASH_BYTES),
  );
}
