import {
  type CloudEvent,
  FEED_START,
  FOR_EVER,
  type PageQuery,
  type ShardFeedQuery,
  type ShardRecords,
} from '@croupier/contracts';
import { type EventStore, finalPosition, type Sql } from '@croupier/storage';
import { cursorAt, positionOf } from './feed-ids.js';
import { type Condition, type FeedEvent, type Found, findEvents, type Search } from './find-events.js';
import { positionsBetween } from './landmarks.sql.js';

/** The events after a position that meet a condition. With `span`, it looks at no more positions than that. */
export async function readEvents<Event extends CloudEvent>(
  sql: Sql,
  store: EventStore<Event>,
  { after, limit, span = Infinity }: { after: number; limit: number; span?: number },
  condition: Condition,
): Promise<{ events: FeedEvent<Event>[]; next: number; upTo: number }> {
  const upTo = await finalPosition(sql, store);
  if (upTo <= after) return { events: [], next: after, upTo };
  const last = Math.min(upTo, after + span);
  const { events, stoppedAt } = await findEvents(sql, store, { first: after + 1, last, limit }, condition);
  return { events, next: stoppedAt ?? last, upTo };
}

/** The same for a caller, who has a cursor. There is a `next` even at the end. */
export async function readPage<Event extends CloudEvent>(
  sql: Sql,
  store: EventStore<Event>,
  { after = FEED_START, limit }: PageQuery,
  condition: Condition,
): Promise<{ events: FeedEvent<Event>[]; next: string }> {
  const range = { after: await positionOf(sql, store, after), limit };
  const { events, next } = await readEvents(sql, store, range, condition);
  return { events, next: await cursorAt(sql, next) };
}

/** A page of a feed in either order, for one player, one brand or all. */
export async function readRecords<Event extends CloudEvent, Item>(
  sql: Sql,
  store: EventStore<Event>,
  { after = FEED_START, order, upTo = Infinity, ...query }: ShardFeedQuery,
  condition: Condition,
  show: (event: FeedEvent<Event>) => Item | undefined,
): Promise<ShardRecords<Item>> {
  const newestFirst = order === 'newest';
  const at = await positionOf(sql, store, after);
  const end = Math.min(upTo, await finalPosition(sql, store));
  const [first, last] = newestFirst ? [1, at === 0 ? end : at - 1] : [at + 1, end];
  const { events, stoppedAt } = await findInTime(sql, store, { ...query, first, last, newestFirst }, condition);
  const records = events.flatMap((found) => {
    const item = show(found);
    return item === undefined ? [] : { item, time: found.event.time, cursor: found.cursor };
  });
  return { records, next: await cursorAt(sql, stoppedAt ?? Math.max(at, end)), more: stoppedAt !== undefined };
}

/** `findEvents`, among those from one time up to another. */
export async function findInTime<Event extends CloudEvent>(
  sql: Sql,
  store: EventStore<Event>,
  { from, to, ...search }: Search & { from?: string; to?: string },
  { where, values }: Condition,
): Promise<Found<Event>> {
  if (from === undefined && to === undefined) return findEvents(sql, store, search, { where, values });
  const times = [new Date(from ?? 0), new Date(to ?? FOR_EVER)];
  const [bounds] = await sql.query<Record<'first' | 'last', number | null>>(positionsBetween('$1', '$2'), times);
  const [first, last] = [Math.max(search.first, bounds?.first ?? 0), Math.min(search.last, bounds?.last ?? 0)];
  const inTime = `time >= $${4 + values.length} AND time < $${5 + values.length}`;
  const condition = { where: `${where} AND ${inTime}`, values: [...values, ...times] };
  return findEvents(sql, store, { ...search, first, last }, condition);
}
