import { z } from 'zod';
import { CosignedHead, HashList, OtherShard, SignedHead } from '../events/log.js';
import { BrandId, Count, GameId, Id, Timestamp } from '../fields.js';
import { Instant, PageQuery } from './requests.js';
import { page } from './responses.js';

const POSITION_RULE = 'must be a whole number of up to 15 digits';
const Position = z
  .string()
  .regex(/^\d{1,15}$/, POSITION_RULE)
  .transform(Number);

/** An index in the log, or a time. A range is widened to the checkpoints around it. */
export const LogBound = z
  .string()
  .refine(
    (bound) =>
      /^\d{1,15}$/.test(bound) ||
      Instant.safeParse(bound).success ||
      (z.iso.date().safeParse(bound).success && bound >= '1970'),
    'must be an index in the log, or a time such as 2026-01-31 or 2026-01-31T12:00:00Z',
  );

export const ExportQuery = z.strictObject({
  from: LogBound.optional(),
  to: LogBound.optional(),
  limit: Position.pipe(z.number().min(1)).optional().describe('End at the first checkpoint after this many events'),
});
export type ExportQuery = z.infer<typeof ExportQuery>;

export const ExportRange = z
  .object({ from: Count, to: Count.describe('One more than the index of the last event') })
  .meta({ id: 'ExportRange' });
export type ExportRange = z.infer<typeof ExportRange>;

export const InclusionQuery = z.strictObject({ index: Position, size: Position });
export type InclusionQuery = z.infer<typeof InclusionQuery>;

export const ConsistencyQuery = z.strictObject({ from: Position, to: Position });
export type ConsistencyQuery = z.infer<typeof ConsistencyQuery>;

export const InclusionProof = z.object({ index: Count, size: Count, hashes: HashList }).meta({ id: 'InclusionProof' });
export type InclusionProof = z.infer<typeof InclusionProof>;

export const ConsistencyProof = z.object({ from: Count, to: Count, hashes: HashList }).meta({ id: 'ConsistencyProof' });
export type ConsistencyProof = z.infer<typeof ConsistencyProof>;

export const MAX_RECEIPT_EVENTS = 10_000;

export const ReceiptQuery = z.strictObject({
  cosigned: z
    .enum(['true', 'false'])
    .optional()
    .describe('With false, the receipt does not wait for witnesses, and has no cosignatures'),
});
export type ReceiptQuery = z.infer<typeof ReceiptQuery>;

const ProvedLeaf = z.object({
  index: Count,
  line: z.string().describe('The leaf, exactly as it was hashed'),
  proof: HashList,
});

export const Receipt = z
  .object({
    type: z.literal('croupier.receipt.v1'),
    roundId: Id,
    checkpoint: SignedHead,
    cosigned: CosignedHead.optional().describe(
      "Witnesses' cosignatures, with the proof that ties them to the checkpoint",
    ),
    anchor: ProvedLeaf.optional().describe('The leaf that holds the checkpoint of the shard that the round is in'),
    events: z
      .array(
        ProvedLeaf.extend({
          shard: OtherShard.optional().describe("With this, it is proved up to the anchor's checkpoint"),
        }),
      )
      .max(MAX_RECEIPT_EVENTS)
      .describe("The round's events in all services, and its seed pair's, in each log's order"),
  })
  .meta({ id: 'Receipt' });
export type Receipt = z.infer<typeof Receipt>;

/** Those of a receipt's leaves that are in the tree of its checkpoint, and so in the one that witnesses cosign. */
export function topLeavesOf({ anchor, events }: Receipt): Receipt['events'] {
  return [...events.filter(({ shard }) => shard === undefined), ...(anchor ? [anchor] : [])];
}

export const AuditFinding = z
  .object({
    id: z.string(),
    foundAt: Timestamp,
    code: z.string(),
    message: z.string(),
    roundId: z.string().optional(),
    brand: BrandId.optional(),
    playerId: z.string().optional(),
    at: z.string().optional(),
  })
  .meta({ id: 'Finding' });
export type AuditFinding = z.infer<typeof AuditFinding>;

export const FindingQuery = PageQuery.extend({
  after: z
    .string()
    .regex(
      /^\d{1,15}(-[0-9a-f]{1,12})?(_\d{1,15}(-[0-9a-f]{1,12})?){0,255}$/,
      'must be the "next" of an earlier page, or the id of a finding',
    )
    .optional(),
});

export const FindingPage = page(AuditFinding);

export const GameReturn = z
  .object({
    game: GameId,
    rounds: Count,
    actual: z.string().describe('The mean return of a round, before any currency cap'),
    exact: z.string(),
    low: z.string().nullable().describe('The least that chance explains. Null where poor play can lose more'),
    high: z.string(),
  })
  // A generator gives the name GameReturn to the `return` of a Game.
  .meta({ id: 'MeasuredReturn' });
export type GameReturn = z.infer<typeof GameReturn>;

export const AuditSummary = z
  .object({
    logSize: Count.describe('Over all shards, as are the other figures'),
    completeAt: Timestamp.describe('The log has every event that was acknowledged before this'),
    events: Count.describe('How many of them live replay has been through'),
    rounds: Count,
    verified: Count,
    houseSeeded: Count.describe('Checked like the verified, but played on a client seed that the house chose'),
    unattributed: Count.describe('Of the verified: those for which it is not known who chose the client seed'),
    signed: Count.describe('Settled rounds whose bet and every move the player signed'),
    awaitingReveal: Count,
    inPlay: Count,
    voids: Count,
    findingCount: Count,
    returns: z.array(GameReturn),
  })
  .meta({ id: 'AuditSummary' });
export type AuditSummary = z.infer<typeof AuditSummary>;

export const RetirementRequest = z.strictObject({ before: Instant.optional().describe('The default is now') });
export type RetirementRequest = z.infer<typeof RetirementRequest>;

export const Retirement = z
  .object({
    before: Timestamp.describe('Every pair whose first round came before this is retired, once it has none open'),
    remaining: Count.describe('Those that are still active'),
  })
  .meta({ id: 'Retirement' });
export type Retirement = z.infer<typeof Retirement>;
