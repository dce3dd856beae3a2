import {
  type CheckpointLine,
  type CosignedHead,
  type CosignedLine,
  type ExportRange,
  FIRST_SHARD,
  type LogRange,
  type OpeningLine,
  type QueryOutputs,
  type ShardLine,
  type ShardOpening,
} from '@croupier/contracts';
import { promisify } from 'node:util';
import { brotliDecompress } from 'node:zlib';
import { keptOf } from './audit.service.js';

/** Checkpoints closer than this are left out. Those that stay tell a reader where a change lies. */
const CHECKPOINT_EVERY = 1_000;

type Block = QueryOutputs['blocks'][number];

export interface LogReader {
  blocks(shard: number, range: ExportRange): Promise<Block[]>;
  cosignaturesOf(size: number): Promise<CosignedHead[]>;
}

/** What a segment has of a shard after the first, whose log now has this origin. */
export interface ShardRange {
  readonly opening: ShardOpening;
  readonly origin: string;
  readonly to: number;
}

const lineOf = (line: CheckpointLine | CosignedLine | OpeningLine | ShardLine) => `${JSON.stringify(line)}\n`;
const switchTo = (shard: number) => lineOf({ type: 'croupier.shard.v1', shard });

async function* linesOf({ brotli }: Block): AsyncGenerator<string | Buffer> {
  yield await promisify(brotliDecompress)(Buffer.from(brotli, 'base64'));
  yield '\n';
}

/** One shard's blocks in order, which are fetched a page at a time and taken a few at a time. */
class Blocks {
  #page: Block[] = [];

  constructor(
    private readonly log: LogReader,
    private readonly shard: number,
    private next: number,
    private readonly to: number,
  ) {}

  async *upTo(size: number): AsyncGenerator<Block> {
    while (this.next < Math.min(size, this.to)) {
      if (this.#page.length === 0) this.#page = await this.log.blocks(this.shard, { from: this.next, to: this.to });
      const [block] = this.#page;
      if (!block) throw new Error(`the log of shard ${this.shard} lacks its events from ${this.next}`);
      // Only a log that has forked has no block that ends at its anchor. Replay says so.
      if (block.size > size) return;
      this.#page.shift();
      this.next = block.size;
      yield block;
    }
  }
}

/** A range of the log as JSON Lines, in chunks. Each other shard's events come before the block that anchors them. */
export async function* segmentOf(
  range: LogRange,
  others: readonly ShardRange[],
  log: LogReader,
): AsyncGenerator<string | Buffer> {
  const { from, to, key, note } = range;
  const shards = others.length > 0 ? others.map(({ opening }) => opening) : undefined;
  yield lineOf({ type: 'croupier.checkpoint.opening.v1', note, key, from, frontier: range.fromFrontier, shards });
  const readers = new Map(
    others.map(({ opening: { shard, from: start }, origin, to: end }) => [
      shard,
      { origin, blocks: new Blocks(log, shard, start, end) },
    ]),
  );
  let [lastCosigned, checkpointed]: [string | undefined, number] = [undefined, from];
  for await (const block of new Blocks(log, FIRST_SHARD, from, to).upTo(to)) {
    let shard = FIRST_SHARD;
    for (const anchor of block.anchors) {
      const reader = readers.get(anchor.shard);
      for await (const theirs of reader?.blocks.upTo(keptOf(anchor, reader.origin)) ?? []) {
        if (shard !== anchor.shard) yield switchTo((shard = anchor.shard));
        yield* linesOf(theirs);
      }
    }
    if (shard !== FIRST_SHARD) yield switchTo(FIRST_SHARD);
    yield* linesOf(block);
    lastCosigned = block.cosigned;
    if (lastCosigned) yield lineOf({ type: 'croupier.cosigned.v1', note: lastCosigned, proof: [] });
    // One from before a rotation is left out too, so that a segment can be checked with one key.
    if (block.size === to || block.key !== key || block.size - checkpointed < CHECKPOINT_EVERY) continue;
    yield lineOf({ type: 'croupier.checkpoint.v1', note: block.note, key, frontier: block.frontier });
    checkpointed = block.size;
  }
  for (const cosigned of await log.cosignaturesOf(to))
    if (cosigned.note !== lastCosigned) yield lineOf({ type: 'croupier.cosigned.v1', ...cosigned });
  yield lineOf({ type: 'croupier.checkpoint.v1', note, key, frontier: range.toFrontier });
}
