import { z } from 'zod';
import type { Anchor, CosignedHead } from '../../events/log.js';
import { type Certificate, PublicKey } from '../../events/signed.js';
import { Count, Id, ShardNumber } from '../../fields.js';
import {
  type AuditFinding,
  type AuditSummary,
  type ExportRange,
  FindingQuery,
  LogBound,
  type Receipt,
} from '../../http/audit.js';
import type { Page } from '../../http/responses.js';

/** Sums over one game's rounds. Each counts as one opening stake, whatever its amount and currency. */
const GameTotals = z.object({
  game: z.string(),
  rounds: Count,
  actual: z.number(),
  exact: z.number(),
  variance: z.number(),
  /** The most by which `exact` can be too high, and too low, for slots whose cap cannot be counted exactly. */
  capLoss: z.number(),
  capGain: z.number().optional(),
  largestWin: z.number(),
  largestLoss: z.number(),
  /** The exact figure is for best play, and players may do worse. */
  needsSkill: z.boolean(),
});
export type GameTotals = z.infer<typeof GameTotals>;

export const AUDIT_QUERIES = {
  /** With `awaitedPoll`, someone waits for `completePoll` to reach it, so the signer does not rest. */
  head: z.object({ awaitedPoll: Count.optional() }),
  range: z.object({ from: LogBound.optional(), to: LogBound.optional(), limit: Count.optional() }),
  blocks: z.object({ from: Count, to: Count }),
  inclusion: z.object({ index: Count, size: Count }),
  consistency: z.object({ from: Count, to: Count }),
  /** With `size`, the proofs are for that tree. With `anchor`, the leaf at that index is proved too, with or without the round. */
  receipt: z.object({ roundId: Id, size: Count.optional(), anchor: Count.optional() }),
  /** Each shard's last, before an index. With `awaited`, someone waits for that shard's next, so it is asked at once. */
  anchors: z.object({ before: Count.optional(), awaited: z.array(ShardNumber).optional() }),
  /** The block with the first anchor that covers `size` events of the shard's log, which now has this origin. */
  anchorBlock: z.object({ shard: ShardNumber, origin: z.string(), size: Count }),
  /** The smallest checkpoint's size that has every event from before a time. */
  sizeBefore: z.object({ time: LogBound }),
  certificate: z.object({ answerKey: PublicKey }),
  /** Notes of at least `covering` events, each with its proof against the tree of `size`. */
  cosigned: z.object({ covering: Count, size: Count }),
  findings: FindingQuery,
  /** `others` are the other shards' games, which count towards the returns. */
  summary: z.object({ others: z.array(GameTotals).optional() }),
};

/** A range of the log that ends in a checkpoint, with the tree's frontier at both ends. */
export interface LogRange extends ExportRange {
  note: string;
  key: string;
  fromFrontier: string[];
  toFrontier: string[];
}

export interface StoredAnchor extends Anchor {
  /** These two are what its note says. */
  origin: string;
  size: number;
}

export interface AuditAnswers {
  /** The signer has begun `polls` readings of the services. The log has all that came before `completePoll` began. */
  head: {
    size: number;
    note: string;
    key: string;
    completeAt: string;
    now: string;
    polls: number;
    completePoll: number;
    /** How many events a quorum has cosigned, if the log has witnesses. */
    cosignedSize?: number;
  };
  range: LogRange;
  /** Each with the checkpoint that follows it. */
  blocks: {
    brotli: string;
    size: number;
    note: string;
    key: string;
    frontier: string[];
    cosigned?: string;
    anchors: Pick<StoredAnchor, 'shard' | 'origin' | 'size'>[];
  }[];
  /** Null if the log is not that long. */
  inclusion: string[] | null;
  consistency: string[] | null;
  receipt: Receipt | null;
  anchors: StoredAnchor[];
  anchorBlock: ExportRange | null;
  sizeBefore: number;
  certificate: Certificate;
  /** The best first. */
  cosigned: CosignedHead[];
  findings: Page<AuditFinding>;
  summary: AuditSummary & { games: GameTotals[] };
}
