import { type Anchor, FIRST_SHARD, REANCHOR_MS, type ShardOpening } from '@croupier/contracts';
import { NoteKey, readCheckpoint, toBase64, treeHasher } from '@croupier/fairness';
import type { Finding } from '../findings.js';
import { openAnchor } from './anchor.js';
import { type SavedShard, ShardTree } from './shard-tree.js';
import type { LogOptions } from './signed-tree.js';

/** A shard whose last anchor is this much older than the log's end has been down, or is being left out. */
const STALE_MS = 6 * REANCHOR_MS;

/** A shard's log, up to its last checkpoint. `from` is 0 unless the replay is partial. */
export interface ShardReport {
  shard: number;
  key: string;
  from: number;
  size: number;
  rootHash: string;
  completeAt: string;
}

/** The logs of the shards after the first. */
export class ShardTrees {
  readonly #trees = new Map<number, ShardTree>();

  constructor(
    private readonly options: LogOptions,
    private readonly report: (finding: Finding) => void,
    saved: readonly SavedShard[] = [],
  ) {
    for (const state of saved) this.of(state.shard, state);
  }

  get state(): SavedShard[] {
    return this.#inOrder.map(({ state }) => state);
  }

  /** Those that have been anchored. */
  get reports(): ShardReport[] {
    return this.#inOrder.flatMap(({ shard, from, last }) => {
      const head = last && readCheckpoint(last.note);
      if (!head) return [];
      return {
        shard,
        key: last.key,
        from,
        size: head.size,
        rootHash: toBase64(head.root),
        completeAt: head.completeAt,
      };
    });
  }

  of(shard: number, saved?: SavedShard): ShardTree {
    let tree = this.#trees.get(shard);
    if (!tree)
      this.#trees.set(shard, (tree = new ShardTree(shard, this.options.hasher ?? treeHasher, this.report, saved)));
    return tree;
  }

  /** The house has named the shard, so it must be anchored. */
  expect(shard: number): void {
    if (shard !== FIRST_SHARD) this.of(shard);
  }

  /** No checkpoint covers an opening line, so its word on a restore counts only under a key that `trusts` passes. */
  open(opening: ShardOpening, isStart: boolean, trusts: (key: NoteKey) => boolean, at: string): void {
    const { shard, restored } = opening;
    const key = restored && NoteKey.parse(restored.key);
    const head = key && trusts(key) ? openAnchor({ shard, ...restored }, this.options.checkSignature) : undefined;
    if (restored && !head) {
      const message = `shard ${shard}: the checkpoint that tells of a restore is not signed by a trusted key; after a rotation, give both keys`;
      this.report({ code: 'signature_invalid', at, message });
    }
    this.of(shard).open(opening, head?.origin, isStart, at);
  }

  reach(anchor: Anchor, isNew: boolean, at: string): void {
    const head = openAnchor(anchor, this.options.checkSignature);
    if (head) return this.of(anchor.shard).reach(head, anchor, isNew, at);
    const message = `shard ${anchor.shard}: the anchor does not hold a checkpoint that this shard has signed`;
    this.report({ code: 'signature_invalid', at, message });
  }

  closeSegment(): void {
    for (const tree of this.#trees.values()) tree.closeSegment();
  }

  finish(at: string): void {
    for (const tree of this.#trees.values()) tree.finish(at);
  }

  /** The shards that the log does not cover up to `completeAt`. A longer log may yet. */
  missing(completeAt: string): Finding[] {
    return this.#inOrder.flatMap(({ shard, from, last }): Finding[] => {
      const missing = (why: string): Finding[] => [{ code: 'shard_missing', message: `shard ${shard}: ${why}` }];
      const head = last && readCheckpoint(last.note);
      // A partial replay may be too short to hold an anchor of a shard that it joins in the middle.
      if (!head)
        return from > 0 ? [] : missing('no anchor covers it. If it had only just been added, a later export will pass');
      if (last.isLost)
        return missing(
          'its last anchor is of events that it says it has lost. An export that goes past its restore will pass',
        );
      const isStale = Date.parse(completeAt) - Date.parse(head.completeAt) > STALE_MS;
      return isStale
        ? missing(
            `it is anchored only up to ${head.completeAt}. Either it was down, and a later export will pass, or it is left out`,
          )
        : [];
    });
  }

  get #inOrder(): ShardTree[] {
    return [...this.#trees.values()].sort((a, b) => a.shard - b.shard);
  }
}
