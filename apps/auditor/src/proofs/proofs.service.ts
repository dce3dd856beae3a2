import { MAX_RECEIPT_EVENTS, type QueryInput, type Receipt, toAnchorLine } from '@croupier/contracts';
import { nativeTreeHasher } from '@croupier/crypto';
import {
  Frontier,
  inclusionRanges,
  joinSubtrees,
  type LeafRange,
  type Subtree,
  subtreesOf,
  toBase64,
} from '@croupier/fairness';
import { Injectable } from '@nestjs/common';
import { AnchorsRepository } from '../anchors/anchors.repository.js';
import { commitmentIn, STORED_HEIGHT } from '../log/block-format.js';
import { LogRepository } from '../log/log.repository.js';
import { uuidOf } from '../uuid-of.js';
import { LeafHashes } from './leaf-hashes.js';
import { ProofsRepository } from './proofs.repository.js';

const TILE = 2 ** STORED_HEIGHT;

const nameOf = ({ height, index }: Subtree) => `${height} ${index}`;
const tileOf = ({ height, index }: Subtree) => Math.floor((index * 2 ** height) / TILE);

interface Leaf {
  source: string;
  type: string;
  subject: string;
  data: { roundId?: unknown; serverSeedHash?: unknown; chain?: unknown } | null;
}

@Injectable()
export class ProofsService {
  constructor(
    private readonly log: LogRepository,
    private readonly repository: ProofsRepository,
    private readonly leafHashes: LeafHashes,
    private readonly anchors: AnchorsRepository,
  ) {}

  /** The hashes of these ranges of a tree of `size`. Null if the log is not that long. */
  async proof(ranges: LeafRange[], size: number): Promise<string[] | null> {
    return size > (await this.log.head()).size ? null : (await this.#hashes([ranges])).flat();
  }

  /** Null if the log has no such round. */
  async receipt({ roundId, size: asked = Infinity, anchor }: QueryInput<'receipt'>): Promise<Receipt | null> {
    const { size: latest, note, key } = await this.log.head();
    const size = Math.min(asked, latest);
    const anchors = anchor === undefined ? [] : await this.anchors.between(anchor, Math.min(anchor + 1, size));
    const ofRound = await this.#leaves(roundId, size, roundId, ({ source, type, subject, data }) => {
      if (type === 'croupier.funds.moved.v1' || type === 'croupier.debit.reversed.v1') return false;
      return (data?.roundId ?? (source === '/croupier/game-engine' && subject)) === roundId;
    });
    if (anchors.length === 0 && ofRound.every(({ leaf }) => leaf.type === 'croupier.bet.refused.v1')) return null;
    const table = ofRound.find(({ leaf }) => leaf.type === 'croupier.seat.taken.v1')?.leaf.subject;
    const isOfTable = ({ subject, type }: Leaf) => subject === table && type.startsWith('croupier.table.');
    const ofTable = table === undefined ? [] : await this.#leaves(uuidOf(table), size, 'croupier.table.', isOfTable);
    const drawn = ofRound.find(({ leaf }) => leaf.type === 'croupier.nonce.drawn.v1');
    const hash = drawn?.leaf.data?.serverSeedHash ?? ofTable[0]?.leaf.data?.chain;
    const ofCommitment =
      typeof hash === 'string'
        ? await this.#leaves(uuidOf(hash), size, hash, (leaf) => commitmentIn(leaf) === hash)
        : [];

    const leaves = [...ofRound, ...ofTable, ...ofCommitment]
      .sort((a, b) => a.index - b.index)
      .slice(0, MAX_RECEIPT_EVENTS);
    const all = [...leaves, ...anchors.map((each) => ({ index: each.logindex, line: toAnchorLine(each) }))];
    const proofs = await this.#hashes(all.map(({ index }) => inclusionRanges(index, size)));
    const events = all.map(({ index, line }, i) => ({ index, line, proof: proofs[i] ?? [] }));
    const [proved] = events.splice(leaves.length);
    return { type: 'croupier.receipt.v1', roundId, checkpoint: { note, key }, anchor: proved, events };
  }

  /** `text` is in each line that is wanted, so that few others are parsed. */
  async #leaves(uuid: string, size: number, text: string, isWanted: (leaf: Leaf) => boolean) {
    const likely = await this.repository.linesWith(text, uuid, size);
    return likely
      .map((found) => ({ ...found, leaf: JSON.parse(found.line) as Leaf }))
      .filter(({ leaf }) => isWanted(leaf));
  }

  /** The hash of each range of each proof. */
  async #hashes(proofs: readonly LeafRange[][]): Promise<string[][]> {
    const needed = proofs.flat().flatMap(([from, to]) => subtreesOf(from, to));
    const rows = await this.repository.subtrees(needed.filter(({ height }) => height >= STORED_HEIGHT));
    const stored = new Map(rows.map((row) => [nameOf(row), row.hash]));
    const starts = new Set(needed.filter(({ height }) => height < STORED_HEIGHT).map((each) => tileOf(each) * TILE));
    const tiles = await this.leafHashes.from([...starts], TILE);
    const hashOf = (subtree: Subtree) => {
      const start = (subtree.index * 2 ** subtree.height) % TILE;
      const leaves = tiles.get(tileOf(subtree) * TILE)?.slice(start, start + 2 ** subtree.height) ?? [];
      const hash = subtree.height < STORED_HEIGHT ? rootOf(leaves, 2 ** subtree.height) : stored.get(nameOf(subtree));
      if (!hash) throw new Error(`the log lacks the subtree ${nameOf(subtree)}`);
      return hash;
    };
    return proofs.map((ranges) =>
      ranges.map((range) => toBase64(joinSubtrees(subtreesOf(...range).map(hashOf), nativeTreeHasher))),
    );
  }
}

function rootOf(leaves: readonly Uint8Array[], size: number): Uint8Array | undefined {
  const tree = new Frontier(undefined, nativeTreeHasher);
  for (const leaf of leaves) tree.add(leaf);
  return tree.size === size ? tree.root : undefined;
}
