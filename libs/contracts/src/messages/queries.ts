/** Reads. Each goes to the service that owns the data, changes nothing, and can be dropped or repeated. */
import { z } from 'zod';
import type { CloudEvent, ServiceName } from '../events/envelope.js';
import type { RoundEvent } from '../events/round.js';
import { Count, Hash, Id, PlayerId } from '../fields.js';
import { HistoryQuery, PageQuery } from '../http/requests.js';
import type { Balance, Page, Play, SeedPair, Settlement } from '../http/responses.js';
import { ReplyTo, type Stake } from './replies.js';

/** The answer is one Kafka message, and a long round's part of it can be tens of kilobytes. */
export const MAX_PLAYS_AT_ONCE = 20;

export const QUERY_INPUTS = {
  ping: z.object({}),
  feed: z.object({ after: Count, upTo: Count.optional() }),
  balances: z.object({ playerId: PlayerId }),
  stake: z.object({ roundId: Id }),
  stakes: HistoryQuery,
  settlements: PageQuery,
  pair: z.object({ serverSeedHash: Hash }),
  plays: z.object({ roundIds: z.array(Id).max(MAX_PLAYS_AT_ONCE) }),
  stream: z.object({ roundId: Id }),
};

export type QueryName = keyof typeof QUERY_INPUTS;
export type QueryInput<Name extends QueryName> = z.infer<(typeof QUERY_INPUTS)[Name]>;

/** A service's events after a cursor. Every event at or before `upTo` has committed or never will. */
export interface FeedPage {
  events: CloudEvent[];
  next: number;
  upTo: number;
}

export interface QueryOutputs extends Record<QueryName, unknown> {
  ping: true;
  feed: FeedPage;
  balances: Balance[];
  stake: Stake | null;
  stakes: Page<Stake>;
  settlements: Page<Settlement>;
  pair: { playerId: string; pair: SeedPair } | null;
  /** By round id. A round that has not started is left out. */
  plays: Partial<Record<string, { playerId: string; play: Play }>>;
  stream: RoundEvent[];
}

export interface QueriesOf extends Record<ServiceName, QueryName> {
  wallet: 'ping' | 'feed' | 'balances' | 'stake' | 'stakes' | 'settlements';
  'seed-service': 'ping' | 'feed' | 'pair';
  'game-engine': 'ping' | 'feed' | 'plays' | 'stream';
}

export const QueryMessage = z.object({
  name: z.enum(Object.keys(QUERY_INPUTS) as QueryName[]),
  input: z.unknown(),
  replyTo: ReplyTo,
  deadlineMs: Count,
});
export type QueryMessage = z.infer<typeof QueryMessage>;
