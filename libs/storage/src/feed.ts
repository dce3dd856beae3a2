import {
  anchorOf,
  type CloudEvent,
  type FeedPage,
  type FeedRows,
  type PageQuery,
  type QueryInput,
  type ServiceName,
  toCloudEvent,
} from '@croupier/contracts';
import { TransientError } from '@croupier/platform';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Sql } from './database.js';
import { EVENT_COLUMNS, type EventRow, type EventStore } from './event-store.js';
import { unpack } from './packing.js';

const PAGE_EVENTS = 1_000;
/** A page travels as one Kafka message, and a broker takes 1 MB by default. A larger event gets a page to itself. */
const PAGE_DATA_BYTES = 256 * 1024;
const ISO_TIME = 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"';
const WRITER_POLL_MS = 5;
const MAX_WRITER_POLLS = 400;

export async function readFeed(sql: Sql, store: EventStore, request: QueryInput<'feed'>): Promise<FeedRows> {
  const upTo = await finalPosition(sql, store);
  const anchor = await store.at(sql, request.after);
  const page = await sql.query<Omit<EventRow, 'time'> & { position: number; time: string }>(
    `SELECT position, stream, version, type, to_char(time AT TIME ZONE 'UTC', '${ISO_TIME}') AS time, data, ref FROM (
       SELECT *, sum(octet_length(data::text)) OVER running AS bytes, row_number() OVER running AS place
       FROM ${store.schema}.events WHERE position > $1 AND position <= $2
       WINDOW running AS (ORDER BY position ROWS UNBOUNDED PRECEDING) ORDER BY position LIMIT $3
     ) page WHERE bytes <= ${PAGE_DATA_BYTES} OR place = 1 ORDER BY position`,
    [request.after, upTo, Math.min(request.limit ?? PAGE_EVENTS, PAGE_EVENTS)],
  );
  return {
    rows: page.map((row) => [row.position, row.stream, row.version, row.type, row.time, row.data, row.ref]),
    next: page.at(-1)?.position ?? request.after,
    upTo,
    anchor: anchor ? anchorOf(anchor) : null,
  };
}

export function toFeedPage(source: ServiceName, { rows, ...page }: FeedRows): FeedPage {
  const events = rows.map(([position, subject, streamversion, type, time, data, ref]) => ({
    position,
    event: toCloudEvent(source, { type, subject, time, streamversion, data: unpack(type, data, ref) }),
  }));
  return { events, ...page };
}

/** The events after a cursor that meet a condition, whose values are $4 on. There is a `next` even at the end. */
export async function readPage<Event extends CloudEvent>(
  sql: Sql,
  store: EventStore<Event>,
  { after = '0', limit }: PageQuery,
  where: string,
  values: unknown[],
): Promise<{ events: Event[]; positions: number[]; next: string }> {
  const upTo = await finalPosition(sql, store);
  const rows = await sql.query<EventRow & { position: number }>(
    `SELECT position, ${EVENT_COLUMNS} FROM ${store.schema}.events
     WHERE position > $1 AND position <= $2 AND ${where} ORDER BY position LIMIT $3`,
    [after, upTo, limit, ...values.map((value) => value ?? null)],
  );
  const next = rows[limit - 1]?.position ?? Math.max(upTo, Number(after));
  return {
    events: rows.map((row) => store.toEvent(row)),
    positions: rows.map(({ position }) => position),
    next: String(next),
  };
}

/**
 * A position at or below which no event can still appear, and which covers all that has committed so far.
 *
 * Positions are handed out before their transactions commit, so a lower one can turn up after a higher one. An insert
 * locks the table before it takes a position. So note the highest position, then wait out the transactions that hold
 * that lock: any later one takes higher positions. Writers never wait for this.
 */
export async function finalPosition(sql: Sql, { schema }: Pick<EventStore, 'schema'>): Promise<number> {
  const [top] = await sql.query<{ position: number | null }>(`SELECT max(position) AS position FROM ${schema}.events`);
  let awaited = await writers(sql, schema);
  for (let polls = 0; awaited.length > 0; polls++) {
    if (polls === MAX_WRITER_POLLS) throw new TransientError(`a write to ${schema}.events is taking too long`);
    await sleep(WRITER_POLL_MS);
    const current = await writers(sql, schema);
    awaited = awaited.filter((writer) => current.includes(writer));
  }
  return top?.position ?? 0;
}

async function writers(sql: Sql, schema: string): Promise<string[]> {
  const rows = await sql.query<{ id: string }>(
    `SELECT virtualtransaction AS id FROM pg_locks
     WHERE relation = '${schema}.events'::regclass AND mode = 'RowExclusiveLock'
       AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
  );
  return rows.map(({ id }) => id);
}
