import {
  CheckpointLine,
  type CloudEvent,
  CosignedLine,
  invalidRequest,
  MAX_EVENT_DEPTH,
  MAX_KEY_LENGTH,
  OpeningLine,
  placeOf,
  shapeFault,
  toLogLine,
} from '@croupier/contracts';
import { type Checkpoint, sameHash } from '@croupier/fairness';
import { z } from 'zod';
import { type Finding, UnusableLogError } from '../findings.js';
import { type LogOptions, type LogState, SignedTree } from './signed-tree.js';
import { WitnessCheck, type WitnessState } from './witness-check.js';

const Marker = z.discriminatedUnion('type', [OpeningLine, CheckpointLine, CosignedLine]);
const LooseEvent = z.looseObject({
  specversion: z.string(),
  logindex: z.int().min(0).max(1e14).catch(0),
  partitionkey: z.string().max(MAX_KEY_LENGTH).catch(''),
});

/** What a later run needs in order to go on. */
export interface SavedLog extends LogState {
  readonly from: number;
  readonly witnesses?: WitnessState;
}

/** An event to be replayed, in the form that the log writes. */
export interface PlacedLine {
  readonly text: string;
  readonly key: string;
}

/**
 * Reads an export as a signed log: its segments must join, its events must be in their places, and each checkpoint
 * must be that of the events before it. What the events say is left to the replayers.
 */
export class LogCheck {
  readonly tree: SignedTree;
  /** If the reader has a policy. */
  readonly witnesses?: WitnessCheck;
  /** Where the reading of this log began, in this run or the first of those that it goes on from. */
  from: number;
  /** Events that an earlier run or segment had too. They are hashed again, but not replayed. */
  skipped = 0;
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
    const { policy, checkSignature } = options;
    this.witnesses = policy && new WitnessCheck(policy, checkSignature, report, saved?.witnesses);
    this.from = saved?.from ?? 0;
    this.#next = this.#replayedTo = saved?.size ?? 0;
  }

  /** Gives the line back if it is an event that is still to be replayed. */
  read(text: string, at: string): PlacedLine | undefined {
    this.#lastAt = at;
    const place = placeOf(text);
    if (place) this.witnesses?.passEvent(text, place.key);
    if (place) return this.#readEvent(text, place.logindex, at) ? { text, key: place.key } : undefined;

    const value = parse(text, at);
    const event = LooseEvent.safeParse(value).data;
    if (!event) return void this.#readMarker(value, at);
    this.report({
      code: 'log_broken',
      at,
      message: 'the event is not written as the log writes it: it is unsigned, or has been reformatted',
    });
    const { logindex, partitionkey, ...rest } = event;
    this.#readEvent(text, this.#next, at);
    // Nothing deep can be written again, and the finding above stands for it.
    if (shapeFault(rest, MAX_EVENT_DEPTH)) return undefined;
    return { text: toLogLine(rest as unknown as CloudEvent, logindex, partitionkey), key: partitionkey };
  }

  finish(): void {
    if (!this.#begun) throw new UnusableLogError('the log is empty');
    this.#closeSegment(this.#lastAt);
    this.tree.finish(this.#lastAt);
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
    if (index < this.#replayedTo) this.skipped++;
    return index >= this.#replayedTo;
  }

  #readMarker(value: unknown, at: string): void {
    const { data: line, error } = Marker.safeParse(value);
    if (error) {
      const isMarker =
        error.issues[0]?.path[0] !== 'type' && typeof value === 'object' && value !== null && 'type' in value;
      const fault = isMarker
        ? `the checkpoint is malformed: ${invalidRequest(error).detail}`
        : 'the line is not an event or a checkpoint; is this an export?';
      throw new UnusableLogError(`${at}: ${fault}`);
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
    if (!this.#begun && this.#next === 0 && line.from > 0 && this.options.partial) {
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
    [this.#promised, this.#isUnopened] = [{ size: promised?.size ?? 0, root: promised?.root, at }, false];
  }

  #closeSegment(at: string): void {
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
