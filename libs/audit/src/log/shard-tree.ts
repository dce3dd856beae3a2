import type { Anchor, ShardOpening } from '@croupier/contracts';
import {
  describeRestore,
  eventsInCommon,
  fromBase64,
  Frontier,
  isRestoredFrom,
  readCheckpoint,
  restoresOf,
  sameHash,
  toBase64,
  type TreeHasher,
  type TreeHead,
} from '@croupier/fairness';
import { type Finding, UnusableLogError } from '../findings.js';
import type { ShardHead } from './anchor.js';

export interface SavedShard {
  readonly shard: number;
  readonly from: number;
  readonly size: number;
  readonly frontier: readonly string[];
  readonly last?: LastAnchor;
}

/** With `isLost`, it is of events that the shard says it has lost, so its root could not be checked. */
type LastAnchor = Pick<Anchor, 'note' | 'key'> & { readonly isLost: boolean };

/** The tree of one other shard's events, held against the anchors that claim to be of it. */
export class ShardTree {
  /** Where the reading of this shard began. */
  from: number;
  last?: LastAnchor;
  #frontier: Frontier;
  /** The events before this have been replayed by an earlier run or segment. */
  #replayedTo: number;
  /** The tree as it was before a segment went back, which must be reached again. */
  #pin?: TreeHead;
  /** The origin that the open segment says the shard has since a restore. */
  #restored?: string;
  /** The first line that no anchor has covered yet. */
  #uncoveredAt?: string;
  /** An anchor has no frontier to go on from, so after one mismatch all the segment's later ones would follow. */
  #isAstray = false;

  constructor(
    readonly shard: number,
    private readonly hasher: TreeHasher,
    private readonly report: (finding: Finding) => void,
    saved?: SavedShard,
  ) {
    this.#frontier = saved
      ? this.#frontierOf(saved.size, saved.frontier, 'the saved state')
      : new Frontier(undefined, hasher);
    [this.from, this.last, this.#replayedTo] = [saved?.from ?? 0, saved?.last, saved?.size ?? 0];
  }

  get size(): number {
    return this.#frontier.size;
  }

  get state(): SavedShard {
    const { shard, from, size, last } = this;
    return { shard, from, size, frontier: this.#frontier.hashes.map(toBase64), last };
  }

  /** With `isTrusted`, a partial replay starts here. */
  open({ from, frontier }: ShardOpening, restored: string | undefined, isTrusted: boolean, at: string): void {
    const [reached, given] = [this.#frontier, this.#frontierOf(from, frontier, at)];
    this.#restored = restored;
    if (isTrusted) this.from = from;
    else if (from > reached.size) {
      this.#fault('log_broken', at, `events ${reached.size} to ${from - 1} are missing`);
    } else if (!this.#isAstray && (!this.#pin || this.#pin.size < reached.size)) {
      this.#pin = { size: reached.size, root: reached.root };
    }
    [this.#replayedTo, this.#frontier, this.#isAstray] = [Math.max(this.#replayedTo, reached.size), given, false];
    this.#passPin(at);
  }

  /** True if the event is still to be replayed. */
  add(line: string, index: number, at: string): boolean {
    if (index !== this.size && !this.#isAstray) {
      this.#fault('log_broken', at, `event ${index} stands where event ${this.size} is due`);
      this.#isAstray = true;
    }
    this.#uncoveredAt ??= at;
    this.#frontier.add(this.hasher.leaf(line));
    this.#passPin(at);
    return index >= this.#replayedTo;
  }

  /** `isNew` is false for an anchor that an earlier run or segment had too. */
  reach(head: ShardHead, { note, key }: Anchor, isNew: boolean, at: string): void {
    const restored = this.#restored ?? head.origin;
    const kept = isRestoredFrom(head.origin, restored) ? Infinity : (eventsInCommon(head.origin, restored) ?? Infinity);
    const isLost = head.size > kept;
    const rewritten = isNew ? this.#rewritten(head) : undefined;
    const isOfTree = isLost ? this.size === kept : this.size === head.size && sameHash(this.#frontier.root, head.root);
    if (rewritten !== undefined) this.#fault('log_rewritten', at, rewritten);
    else if (!isOfTree && !this.#isAstray) {
      if (this.size < Math.min(head.size, kept))
        this.#fault('shard_missing', at, `this anchor is of ${head.size} events, but only ${this.size} come before it`);
      else
        this.#fault(
          'checkpoint_mismatch',
          at,
          `this anchor of ${head.size} events is not of the ${this.size} before it`,
        );
    }
    this.#isAstray ||= !isOfTree;
    this.#uncoveredAt = undefined;
    if (isNew) this.last = { note, key, isLost };
  }

  closeSegment(): void {
    if (this.#uncoveredAt !== undefined)
      this.#fault('export_incomplete', this.#uncoveredAt, 'no anchor covers its events from here on');
    this.#uncoveredAt = undefined;
  }

  finish(at: string): void {
    if (!this.#pin) return;
    const message = `${this.#pin.size} events were read before, but its log now ends after ${this.size}${this.#loss}`;
    this.#fault(this.#restored === undefined ? 'export_incomplete' : 'log_rewritten', at, message);
  }

  /** How an anchor contradicts the one before it, whatever the events are. */
  #rewritten({ origin, size, root }: ShardHead): string | undefined {
    const last = this.last && readCheckpoint(this.last.note);
    if (!last) return undefined;
    const kept = eventsInCommon(last.origin, origin);
    if (kept === undefined || isRestoredFrom(last.origin, origin))
      return `its log was ${last.origin}, and is now ${origin}`;
    if (size < Math.min(last.size, kept)) return `its log has gone back from ${last.size} events to ${size}`;
    const isFork = size === last.size && size <= kept && !sameHash(root, last.root);
    return isFork ? `two logs of ${size} events have been anchored` : undefined;
  }

  #passPin(at: string): void {
    const pin = this.#pin;
    if (pin?.size !== this.size) return;
    this.#pin = undefined;
    if (!sameHash(pin.root, this.#frontier.root))
      this.#fault('log_rewritten', at, `its first ${pin.size} events are not those that were read before${this.#loss}`);
  }

  /** The end of a message, if a restore explains it. */
  get #loss(): string {
    const restore = restoresOf(this.#restored ?? '').at(-1);
    return restore ? `; ${describeRestore(restore)}` : '';
  }

  #fault(code: Finding['code'], at: string, what: string): void {
    this.report({ code, at, message: `shard ${this.shard}: ${what}` });
  }

  #frontierOf(size: number, encoded: readonly string[], at: string): Frontier {
    try {
      return new Frontier({ size, hashes: encoded.map((hash) => fromBase64(hash) ?? new Uint8Array()) }, this.hasher);
    } catch {
      throw new UnusableLogError(`${at}: the frontier of shard ${this.shard} is not that of ${size} events`);
    }
  }
}
