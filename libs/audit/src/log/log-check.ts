import {
  AnchorLine,
  CheckpointLine,
  type CloudEvent,
  CosignedLine,
  FIRST_SHARD,
  invalidRequest,
  MAX_EVENT_DEPTH,
  MAX_KEY_LENGTH,
  OpeningLine,
  placeOf,
  shapeFault,
  ShardLine,
  toLogLine,
} from '@croupier/contracts';
import { type Checkpoint, sameHash } from '@croupier/fairness';
import { z } from 'zod';
import { type Finding, UnusableLogError } from '../findings.js';
import type { SavedShard, ShardTree } from './shard-tree.js';
import { ShardTrees } from './shard-trees.js';
import { type LogOptions, type LogState, SignedTree } from './signed-tree.js';
import { WitnessCheck, type WitnessState } from './witness-check.js';

const Marker = z.discriminatedUnion('type', [OpeningLine, CheckpointLine, CosignedLine, AnchorLine, ShardLine]);
const LooseEvent = z.looseObject({
  specversion: z.string(),
  logindex: z.int().min(0).max(1e14).catch(0),
  partitionkey: z.string().max(MAX_KEY_LENGTH).catch(''),
});

/** What a later run needs in order to go on. */
export interface SavedLog extends LogState {
  readonly from: number;
  readonly witnesses?: WitnessState;
  readonly shards?: readonly SavedShard[];
}

/** An event to be replayed, in the form that the log writes. */
export interface PlacedLine {
  readonly text: string;
  readonly key: string;
  readonly shard: number;
}

/**
 * Reads an export as a signed log: its segments must join, its events must be in their places, and each checkpoint
 * must be that of the events before it. What the events say is left to the replayers.
 */
export class LogCheck {
  readonly tree: SignedTree;
  readonly shards: ShardTrees;
  /** If the reader has a policy. */
  readonly witnesses?: WitnessCheck;
  /** Where the reading of this log began, in this run or the first of those that it goes on from. */
  from: number;
  /** Events that an earlier run or segment had too. They are hashed again, but not replayed. */
  skipped = 0;
  /** Those that this run was the first to read. */
  anchors = 0;
  /** The shard whose lines are being read, unless that is the first. */
  #other?: ShardTree;
  /** The events before this have been replayed by an earlier run or segment. */
  #replayedTo: number;
  #next: number;
  /** The checkpoint that the open segment has promised to reach. Its size is 0 if it is not signed. */
  #promised?: { size: number; root?: Uint8Array; at: string };
  #isUnopened = false;
  #begun = false;
  #lastAt = '';

  constructor(
    private readonly options: LogOptions & { partial?: boolean },
    private readonly report: (finding: Finding) => void,
    saved?: SavedLog,
  ) {
    this.tree = new SignedTree(options, report, saved);
    this.shards = new ShardTrees(options, report, saved?.shards);
    const { policy, checkSignature } = options;
    this.witnesses = policy && new WitnessCheck(policy, checkSignature, report, saved?.witnesses);
    this.from = saved?.from ?? 0;
    this.#next = this.#replayedTo = saved?.size ?? 0;
  }

  /** Gives the line back if it is an event that is still to be replayed. */
  read(text: string, at: string): PlacedLine | undefined {
    this.#lastAt = at;
    const [place, other] = [placeOf(text), this.#other];
    const shard = other?.shard ?? FIRST_SHARD;
    if (place && !other) this.witnesses?.passEvent(text, place.key);
    if (place) return this.#readLeaf(text, place.logindex, at) ? { text, key: place.key, shard } : undefined;

    const value = parse(text, at);
    const event = LooseEvent.safeParse(value).data;
    if (!event) return void this.#readMarker(text, value, at);
    this.report({
      code: 'log_broken',
      at,
      message: 'the event is not written as the log writes it: it is unsigned, or has been reformatted',
    });
    const { logindex, partitionkey, ...rest } = event;
    this.#readLeaf(text, other?.size ?? this.#next, at);
    // Nothing deep can be written again, and the finding above stands for it.
    if (shapeFault(rest, MAX_EVENT_DEPTH)) return undefined;
    return { text: toLogLine(rest as unknown as CloudEvent, logindex, partitionkey), key: partitionkey, shard };
  }

  finish(): void {
    if (!this.#begun) throw new UnusableLogError('the log is empty');
    this.#closeSegment(this.#lastAt);
    this.tree.finish(this.#lastAt);
    this.shards.finish(this.#lastAt);
  }

  #readLeaf(text: string, index: number, at: string): boolean {
    const isNew = this.#other ? this.#other.add(text, index, at) : this.#readEvent(text, index, at);
    if (!isNew) this.skipped++;
    return isNew;
  }

  #readEvent(text: string, index: number, at: string): boolean {
    if (!this.#promised && !this.#isUnopened) {
      this.report({
        code: 'export_incomplete',
        at,
        message: 'the event is outside any segment: an opening checkpoint is missing',
      });
      this.#isUnopened = true;
    }
    this.#begun = true;
    if (index !== this.#next) this.report({ code: 'log_broken', at, message: misplaced(index, this.#next) });
    this.#next = Math.max(this.#next, index + 1);
    this.tree.add(text, at);
    return index >= this.#replayedTo;
  }

  #readMarker(text: string, value: unknown, at: string): void {
    const { data: line, error } = Marker.safeParse(value);
    if (error) {
      const isMarker =
        error.issues[0]?.path[0] !== 'type' && typeof value === 'object' && value !== null && 'type' in value;
      const fault = isMarker
        ? `the checkpoint is malformed: ${invalidRequest(error).detail}`
        : 'the line is not an event or a checkpoint; is this an export?';
      throw new UnusableLogError(`${at}: ${fault}`);
    }
    if (line.type === 'croupier.shard.v1') {
      this.#other = line.shard === FIRST_SHARD ? undefined : this.shards.of(line.shard);
      return;
    }
    // Every other kind of line is the first shard's.
    this.#other = undefined;
    if (line.type === 'croupier.anchor.v1') {
      const isNew = this.#readLeaf(text, line.logindex, at);
      if (isNew) this.anchors++;
      return this.shards.reach(line, isNew, at);
    }
    if (line.type === 'croupier.cosigned.v1') {
      // In a segment that the key has not signed there is no origin to hold it to, and that has been reported.
      if (this.#promised?.root) this.witnesses?.read(line, this.tree.reached, at);
      return;
    }
    const checkpoint = this.tree.open(line, at);
    if (line.type === 'croupier.checkpoint.opening.v1') this.#openSegment(line, checkpoint, at);
    else if (checkpoint) this.#reach(checkpoint, line, at);
    else this.#promised = undefined;
    this.#begun = true;
  }

  #reach(checkpoint: Checkpoint, line: CheckpointLine, at: string): void {
    this.tree.reach(checkpoint, line, at);
    const promised = this.#promised;
    if (!promised || checkpoint.size < promised.size) return;
    if (promised.root && checkpoint.size === promised.size && !sameHash(checkpoint.root, promised.root)) {
      const message = `the key has signed two logs of ${checkpoint.size} events: this one, and another at ${promised.at}`;
      this.report({ code: 'log_rewritten', at, message });
    }
    this.#promised = undefined;
  }

  #openSegment(line: OpeningLine, promised: Checkpoint | undefined, at: string): void {
    this.#closeSegment(at);
    const isStart = !this.#begun && this.#next === 0 && line.from > 0 && this.options.partial === true;
    if (isStart) {
      this.tree.startAt(line, at);
      this.from = this.#next = line.from;
    } else if (!this.#begun && line.from > this.#next) {
      const advice =
        this.#next > 0
          ? `the saved state ends at event ${this.#next}`
          : 'give the earlier segments first, the state of the run that ended there, or --partial';
      throw new UnusableLogError(`${at}: this segment starts at event ${line.from}: ${advice}`);
    } else if (line.from === this.#next) {
      this.tree.join(line, at);
    } else if (line.from < this.#next) {
      const name = this.#begun ? `the end of the segment before ${at}` : 'the saved state';
      if (this.tree.rewindTo(line, name, at))
        [this.#replayedTo, this.#next] = [Math.max(this.#replayedTo, this.#next), line.from];
    }
    for (const opening of line.shards ?? []) this.shards.open(opening, isStart, (key) => this.tree.trusts(key), at);
    [this.#promised, this.#isUnopened] = [{ size: promised?.size ?? 0, root: promised?.root, at }, false];
  }

  #closeSegment(at: string): void {
    this.shards.closeSegment();
    if (!this.#promised) return;
    const { size, at: opened } = this.#promised;
    const message = `the segment that opens at ${opened} does not end in its checkpoint${size ? ` of ${size} events` : ''}, so its tail is cut off`;
    this.report({ code: 'export_incomplete', at, message });
    this.#promised = undefined;
  }
}

function misplaced(index: number, due: number): string {
  if (index < due) return `event ${index} is repeated, or has been moved: event ${due} is due here`;
  return index === due + 1
    ? `event ${due} is missing, or has been moved`
    : `events ${due} to ${index - 1} are missing, or have been moved`;
}

function parse(text: string, at: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UnusableLogError(`${at}: the line is not JSON, or is cut short`);
  }
}
