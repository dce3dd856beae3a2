import { z } from 'zod';
import type { CloudEvent } from '../../events/envelope.js';
import { Count, Hash } from '../../fields.js';
import { ParkedCursor, type ParkedMessage } from '../../http/shards.js';

/** What several services answer. */
export const COMMON_QUERIES = {
  ping: z.object({}),
  feed: z.object({ after: Count, limit: Count.optional() }),
  /** Oldest first. */
  parked: z.object({ digest: Hash.optional(), after: ParkedCursor.optional(), limit: Count.max(1_000) }),
};

/** A service's events after a cursor. Every event at or before `upTo` has committed or never will. */
export interface FeedPage {
  /** The events as they are stored, in JSON. `eventsIn` of the storage library reads them. */
  rows: string;
  next: number;
  upTo: number;
  /** Of the event at the cursor, by which a reader knows that the history behind it is still the same. */
  anchor: string | null;
}

export function anchorOf({ id, type, time }: CloudEvent): string {
  return `${id} ${type} ${time}`;
}

export interface CommonAnswers {
  ping: true;
  feed: FeedPage;
  parked: Omit<ParkedMessage, 'shard' | 'service' | 'brand'>[];
}
