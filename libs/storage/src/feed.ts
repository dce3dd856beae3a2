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
import { EVENT_COLUMNS, type EventRow, type EventStore, isoText } from './event-store.js';
import { unpack } from './packing.js';

const PAGE_EVENTS = 1_000;
/** A page travels as one Kafka message, and a broker takes 1 MB by default. A larger event gets a page to itself. */
const PAGE_BYTES = 400 * 1024;
const ROW_JSON = `'[' || position || ',' || to_json(stream) || ',' || version || ',' || to_json(type) || ',' ||
  coalesce('"' || ${isoText('time')} || '"', 'null') || ',' || data || ',' || coalesce('"' || ref || '"', 'null') || ']'`;
const WRITER_POLL_MS = 5;
const MAX_WRITER_POLLS = 400;

/** A page of `FeedRows` in JSON. The server writes the rows, so the service neither parses them nor writes them again. */
export async function readFeed(sql: Sql, store: EventStore, request: QueryInput<'feed'>): Promise<string> {
  const upTo = await finalPosition(sql, store);
  const [anchor, [page]] = await Promise.all([
    store.at(sql, request.after),
    sql.query<{ rows: string | null; next: number | null }>(
      `SELECT string_agg(written, ',' ORDER BY position) AS rows, max(position) AS next FROM (
         SELECT *, sum(octet_length(written)) OVER (ORDER BY position ROWS UNBOUNDED PRECEDING) AS bytes FROM (
           SELECT position, ${ROW_JSON} AS written FROM ${store.schema}.events
           WHERE position > $1 AND position <= $2 ORDER BY position LIMIT $3
         ) events
       ) page WHERE bytes <= greatest(${PAGE_BYTES}, octet_length(written))`,
      [request.after, upTo, Math.min(request.limit ?? PAGE_EVENTS, PAGE_EVENTS)],
    ),
  ]);
  const rest = { next: page?.next ?? request.after, upTo, anchor: anchor ? anchorOf(anchor) : null };
  return `{"rows":[${page?.rows ?? ''}],${JSON.stringify(rest).slice(1)}`;
}

export function toFeedPage(source: ServiceName, { rows, ...page }: FeedRows): FeedPage {
  const events = rows.map(([position, subject, streamversion, type, time, data, ref]) => ({
    position,
    event: toCloudEvent(source, { type, subject, time, streamversion, data: unpack(type, data, ref) }),
  }));
  return { events, ...page };
}

/**
 * The events after a cursor that meet a condition, whose values are $4 on. There is a `next` even at the end.
 * With `span`, it looks at no more positions than that.
 */
export async function readPage<Event extends CloudEvent>(
  sql: Sql,
  store: EventStore<Event>,
  { after = '0', limit, span = Infinity }: PageQuery & { span?: number },
  where: string,
  values: unknown[],
): Promise<{ events: Event[]; positions: number[]; next: string; upTo: number }> {
  const upTo = await finalPosition(sql, store);
  if (upTo <= Number(after)) return { events: [], positions: [], next: after, upTo };
  const end = Math.min(upTo, Number(after) + span);
  const rows = await sql.query<EventRow & { position: number }>(
    `SELECT position, ${EVENT_COLUMNS} FROM ${store.schema}.events
     WHERE position > $1 AND position <= $2 AND ${where} ORDER BY position LIMIT $3`,
    [after, end, limit, ...values.map((value) => value ?? null)],
  );
  const next = rows[limit - 1]?.position ?? end;
  return {
    events: rows.map((row) => store.toEvent(row)),
    positions: rows.map(({ position }) => position),
    next: String(next),
    upTo,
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
  const first = await look(sql, schema);
  let awaited = first.writers;
  for (let polls = 0; awaited.length > 0; polls++) {
    if (polls === MAX_WRITER_POLLS) throw new TransientError(`a write to ${schema}.events is taking too long`);
    await sleep(WRITER_POLL_MS);
    const { writers } = await look(sql, schema);
    awaited = awaited.filter((writer) => writers.includes(writer));
  }
  return first.top;
}

/** The table is seen as it was when the statement began, and the locks as they are when it runs: so in that order. */
async function look(sql: Sql, schema: string): Promise<{ top: number; writers: string[] }> {
  const [seen] = await sql.query<{ top: number | null; writers: string[] }>(
    `SELECT (SELECT max(position) FROM ${schema}.events) AS top, ARRAY(
       SELECT virtualtransaction FROM pg_locks
       WHERE relation = '${schema}.events'::regclass AND mode = 'RowExclusiveLock'
         AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
     ) AS writers`,
  );
  return { top: seen?.top ?? 0, writers: seen?.writers ?? [] };
}
