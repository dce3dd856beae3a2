/** Finds a page of events by their positions, without reading through other players' or other brands' history. */
import type { CloudEvent } from '@croupier/contracts';
import type { EventRow, EventStore, Sql } from '@croupier/storage';
import { GAME_OF_EVENT } from '../ledger/entries.sql.js';
import { brandIn } from './brands.sql.js';
import { CURSOR, RECORD_ID } from './feed-ids.js';
import { BLOCK, blocksOfBrand } from './landmarks.sql.js';

/** SQL whose values are $4 on. `event` is the row's alias. */
export interface Condition {
  readonly where: string;
  readonly values: readonly unknown[];
}

export interface FeedEvent<Event> {
  readonly position: number;
  readonly cursor: string;
  /** Of the record that a feed shows for it. */
  readonly id: string;
  /** If it moves money: its number among its account's entries, and its round's game. */
  readonly sequence: number | null;
  readonly game: string | null;
  readonly event: Event;
}

export interface Search {
  /** Positions, both included. */
  readonly first: number;
  readonly last: number;
  readonly limit: number;
  readonly newestFirst?: boolean;
  readonly playerId?: string;
  readonly brand?: string;
  /** It stops after about this many of the brand's blocks, even with a short page. */
  readonly maxBlocks?: number;
}

export interface Found<Event> {
  readonly events: FeedEvent<Event>[];
  /** The last position that it looked at, unless it came to the end. */
  readonly stoppedAt?: number;
}

/** A large brand fills a page from a few blocks, and a small one needs a block for each record. */
const [FEWEST_BLOCKS, MOST_BLOCKS] = [4, 256];

export async function findEvents<Event extends CloudEvent>(
  sql: Sql,
  store: EventStore<Event>,
  search: Search,
  { where, values }: Condition,
): Promise<Found<Event>> {
  const { first, last, limit, playerId, brand, maxBlocks = Infinity } = search;
  if (first > last) return { events: [] };
  const direction = search.newestFirst ? 'DESC' : 'ASC';
  const [own, other] = [`$${4 + values.length}`, `$${5 + values.length}`];
  const wanted = `position BETWEEN $1 AND $2 AND ${where}`;
  const select = async (source: string, order: string, count: number, ...more: unknown[]) => {
    const rows = await sql.query<EventRow & Omit<FeedEvent<Event>, 'event'>>(
      `SELECT position, ${CURSOR} AS cursor, ${RECORD_ID} AS id, sequence, ${GAME_OF_EVENT} AS game, ${store.columns}
       FROM (SELECT event.* FROM ${source} ORDER BY ${order} ${direction} LIMIT $3) event ORDER BY position ${direction}`,
      [first, last, count, ...values.map((value) => value ?? null), ...more],
    );
    return rows.map((row) => {
      const { position, cursor, id, sequence, game } = row;
      return { position, cursor, id, sequence, game, event: store.toEvent(row) };
    });
  };
  const page = (events: FeedEvent<Event>[]) => ({ events, stoppedAt: events[limit - 1]?.position });

  if (playerId !== undefined) {
    const inStream = store.inStream(`${own}::text`);
    const versions = `version >= ${firstVersion(inStream, 'position >= $1')} AND version < ${firstVersion(inStream, 'position > $2')}`;
    const source = `wallet.events event WHERE ${inStream} AND ${versions} AND ${where}`;
    return page(await select(source, 'version', limit, playerId));
  }
  if (brand === undefined) return page(await select(`wallet.events event WHERE ${wanted}`, 'position', limit));

  // `OFFSET 0` keeps the planner to the blocks.
  const inBlocks = `unnest(${own}::bigint[]) block, LATERAL (
      SELECT * FROM wallet.events WHERE position BETWEEN block * ${BLOCK} AND block * ${BLOCK} + ${BLOCK - 1} OFFSET 0
    ) event WHERE ${brandIn('stream')} = ${other} AND ${wanted}`;
  const events: FeedEvent<Event>[] = [];
  let [low, high] = [Math.floor(first / BLOCK), Math.floor(last / BLOCK)];
  for (let count = FEWEST_BLOCKS, read = count; ; count = Math.min(4 * count, MOST_BLOCKS), read += count) {
    const found = await sql.query<{ block: number }>(blocksOfBrand(direction), [brand, low, high, count]);
    const blocks = found.map(({ block }) => block);
    events.push(...(await select(inBlocks, 'position', limit - events.length, blocks, brand)));
    const reached = blocks[count - 1];
    if (events.length === limit || reached === undefined) return page(events);
    if (read >= maxBlocks) return { events, stoppedAt: reached * BLOCK + (search.newestFirst ? 0 : BLOCK - 1) };
    if (search.newestFirst) high = reached - 1;
    else low = reached + 1;
  }
}

/** SQL that bisects a stream for the version from which a test holds. A stream's positions rise with its versions. */
function firstVersion(inStream: string, test: string): string {
  return `(WITH RECURSIVE search (low, high) AS (
      SELECT 1::bigint, 1 + coalesce((SELECT version FROM wallet.events WHERE ${inStream} ORDER BY version DESC LIMIT 1), 0)
      UNION ALL SELECT CASE WHEN holds THEN low ELSE (low + high) / 2 + 1 END, CASE WHEN holds THEN (low + high) / 2 ELSE high END
      FROM search, LATERAL (
        SELECT ${test} AS holds FROM wallet.events WHERE ${inStream} AND version >= (low + high) / 2 ORDER BY version LIMIT 1
      ) middle WHERE low < high
    ) SELECT max(low) FROM search)`;
}
