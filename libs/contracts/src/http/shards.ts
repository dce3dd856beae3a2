import { z } from 'zod';
import { SERVICES } from '../events/envelope.js';
import { ShardWeight } from '../events/house.js';
import { BrandId, Count, Hash, Note, PlayerId, ShardNumber, Timestamp } from '../fields.js';
import { PageQuery } from './requests.js';
import { page } from './responses.js';

export const ShardStatus = ShardWeight.extend({
  players: Count.nullable().describe('How many have been placed on it. Null if its wallet does not answer'),
  services: z
    .object({ wallet: z.boolean(), 'seed-service': z.boolean(), 'game-engine': z.boolean(), auditor: z.boolean() })
    .describe('Whether each answers, and reaches its database'),
  logLagMs: Count.nullable().describe('How far its signed log is behind. Null if its auditor does not answer'),
}).meta({ id: 'ShardStatus' });
export type ShardStatus = z.infer<typeof ShardStatus>;

export const ShardPage = page(ShardStatus);

export const WeightRequest = z.strictObject({
  weight: ShardWeight.shape.weight,
  actor: Note.optional().describe('Who asked, for the log'),
  reason: Note.optional(),
});
export type WeightRequest = z.infer<typeof WeightRequest>;

export const ShardRequest = WeightRequest.extend({
  shard: ShardNumber.describe('The next number. Naming it keeps a repeated request from adding a second shard'),
  weight: ShardWeight.shape.weight.default(1),
});
export type ShardRequest = z.infer<typeof ShardRequest>;

/** A path's `{number}`. */
export const ShardInPath = z
  .string()
  .regex(/^[1-9]\d{0,2}$/, "must be a shard's number")
  .transform(Number);

export const ParkedMessage = z
  .object({
    digest: Hash.describe('The SHA-256 of the message'),
    shard: ShardNumber,
    service: z.enum(SERVICES),
    cause: z.string(),
    parkedAt: Timestamp.describe('A retry that fails moves it on'),
    type: z.string().optional(),
    brand: BrandId.optional(),
    playerId: PlayerId.optional(),
    traceId: z.string().optional(),
  })
  .meta({ id: 'ParkedMessage' });
export type ParkedMessage = z.infer<typeof ParkedMessage>;

export const ParkedPage = page(ParkedMessage);

/** A message's `parkedAt` and `digest`, with an underscore between. They sort as text. */
export const ParkedCursor = z
  .string()
  .regex(/^\d{4}-[\d-]{5}T[\d:.]{12}Z_[0-9a-f]{64}$/, 'must be the "next" of a page');

export const ParkedQuery = z.strictObject({ after: ParkedCursor.optional(), limit: PageQuery.shape.limit });
export type ParkedQuery = z.infer<typeof ParkedQuery>;

export const ParkedRetry = z
  .object({
    ...ParkedMessage.shape,
    result: z
      .enum(['handled', 'failed', 'waiting'])
      .describe('With "waiting", its service has not come to it yet, and still will'),
  })
  .meta({ id: 'ParkedRetry' });
export type ParkedRetry = z.infer<typeof ParkedRetry>;
