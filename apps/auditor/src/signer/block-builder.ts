import { type StoredAnchor, toAnchorLine, toLogLine } from '@croupier/contracts';
import { nativeTreeHasher } from '@croupier/crypto';
import type { Frontier } from '@croupier/fairness';
import type { NewAnchor } from '../anchors/shard-follower.js';
import { commitmentIn, mentionOf, STORED_HEIGHT } from '../log/block-format.js';
import type { StoredSubtree } from '../log/log.entities.js';
import { uuidOf } from '../uuid-of.js';
import type { Sequenced } from './sequencer.js';

/** About 2,400 dice rounds. A larger block compresses better, but a receipt must unpack all of it. */
const FULL_CHARACTERS = 6_000_000;

/** Gathers the events between two checkpoints. */
export class BlockBuilder {
  readonly start: number;
  readonly lines: string[] = [];
  readonly subtrees: StoredSubtree[] = [];
  readonly mentions = new Set<number>();
  readonly anchors: StoredAnchor[] = [];
  hasNewChain = false;
  #characters = 0;

  /** The frontier grows with the block. */
  constructor(private readonly frontier: Frontier) {
    this.start = frontier.size;
  }

  get isFull(): boolean {
    return this.#characters >= FULL_CHARACTERS;
  }

  add({ event, playerId, roundId }: Sequenced): void {
    this.#addLeaf(toLogLine(event, this.frontier.size, playerId));
    if (roundId !== undefined) this.mentions.add(mentionOf(roundId));
    this.hasNewChain ||= event.type === 'croupier.chain.created.v1';
    const commitment = commitmentIn(event);
    if (typeof commitment === 'string') this.mentions.add(mentionOf(uuidOf(commitment)));
  }

  addAnchor(unplaced: NewAnchor): void {
    const anchor = { ...unplaced, logindex: this.frontier.size };
    this.anchors.push(anchor);
    this.#addLeaf(toAnchorLine(anchor));
  }

  #addLeaf(line: string): void {
    this.lines.push(line);
    this.#characters += line.length;
    this.frontier.add(
      nativeTreeHasher.leaf(line),
      (subtree, hash) => subtree.height >= STORED_HEIGHT && this.subtrees.push({ ...subtree, hash }),
    );
  }
}
