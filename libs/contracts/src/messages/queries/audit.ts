import { z } from 'zod';
import type { CosignedHead } from '../../events/log.js';
import { type Certificate, PublicKey } from '../../events/signed.js';
import { Count, Id } from '../../fields.js';
import { type AuditFinding, type AuditSummary, type ExportRange, LogBound, type Receipt } from '../../http/audit.js';
import { FeedPageQuery } from '../../http/controls.js';
import type { Page } from '../../http/responses.js';

export const AUDIT_QUERIES = {
  /** With `awaitedPoll`, someone waits for `completePoll` to reach it, so the signer does not rest. */
  head: z.object({ awaitedPoll: Count.optional() }),
  range: z.object({ from: LogBound.optional(), to: LogBound.optional(), limit: Count.optional() }),
  blocks: z.object({ from: Count, to: Count }),
  inclusion: z.object({ index: Count, size: Count }),
  consistency: z.object({ from: Count, to: Count }),
  receipt: z.object({ roundId: Id }),
  certificate: z.object({ answerKey: PublicKey }),
  /** Notes of at least `covering` events, each with its proof against the tree of `size`. */
  cosigned: z.object({ covering: Count, size: Count }),
  findings: FeedPageQuery,
  summary: z.object({}),
};

/** A range of the log that ends in a checkpoint, with the tree's frontier at both ends. */
export interface LogRange extends ExportRange {
  note: string;
  key: string;
  fromFrontier: string[];
  toFrontier: string[];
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
  blocks: { brotli: string; size: number; note: string; key: string; frontier: string[]; cosigned?: string }[];
  /** Null if the log is not that long. */
  inclusion: string[] | null;
  consistency: string[] | null;
  receipt: Receipt | null;
  certificate: Certificate;
  /** The best first. */
  cosigned: CosignedHead[];
  findings: Page<AuditFinding>;
  summary: AuditSummary;
}
