/** Adds some events to all the tables that reports read. */
import { isoText, type Sql } from '@croupier/storage';
import { blocksWhere, eventsBetween, minutesWhere } from '../feeds/landmarks.sql.js';
import { IS_RATES } from '../ledger/entries.sql.js';
import {
  addTo,
  cutsWhere,
  figuresOf,
  PLAYER_SLOTS,
  quarterOf,
  RATES_SINCE,
  reportedWhere,
  SLOTS,
  SUM_TABLES,
} from './sums.sql.js';
import { DROP_LESSER_WINS, WIN_COLUMNS, winsOf } from './wins.sql.js';

export const SLICE = 'position > $1 AND position <= $2';

/** The changes of rates up to a position that hold from a time on, or later. It is written for the index `rate_changes`. */
const cutsFrom = (time: string, upTo: string) =>
  cutsWhere(`position <= ${upTo}
    AND (data->>'madeAt' >= ${isoText(time)} OR (data->>'madeAt' IS NULL AND time >= ${time}))`);

const ADD = `
  WITH entries AS MATERIALIZED (${reportedWhere(SLICE)}),
  minutes AS MATERIALIZED (${minutesWhere(SLICE)}),
  figures AS MATERIALIZED (${figuresOf('TABLE entries', cutsFrom(`(SELECT ${quarterOf('min(start)')} FROM minutes)`, '$2'))}),
  ${SUM_TABLES.map((table, i) => `sums_${i} AS (${addTo(table, 'TABLE figures')})`).join(', ')},
  times AS (
    INSERT INTO wallet.minutes AS stored TABLE minutes
    ON CONFLICT (start) DO UPDATE SET last_position = excluded.last_position
  ),
  blocks AS (
    INSERT INTO wallet.brand_blocks AS stored ${blocksWhere(SLICE)}
    ON CONFLICT (brand, block) DO UPDATE SET events = stored.events + excluded.events
  ),
  wins AS (INSERT INTO wallet.wins (position, ${WIN_COLUMNS.join(', ')}) ${winsOf('TABLE entries')} RETURNING start)
  SELECT DISTINCT ${isoText('start')} AS start FROM wins`;

/** From the slice's first change of rates to the end of its last one's quarter hour. */
const CHANGED_TIMES = `
  SELECT min(${RATES_SINCE}) AS "from", ${quarterOf(`max(${RATES_SINCE})`)} + interval '15 minutes' AS "to"
  FROM wallet.events WHERE ${IS_RATES} AND ${SLICE}`;

const FIRST_QUARTER = quarterOf('$3::timestamptz');

/** Moves the entries that were summed earlier, between $3 and $4, to the slots that the new changes cut. */
const RECUT = `
  WITH entries AS MATERIALIZED (${reportedWhere(`position <= $1 AND ${eventsBetween('$3', '$4')}`)}),
  figures AS MATERIALIZED (
    ${figuresOf('TABLE entries', cutsFrom(FIRST_QUARTER, '$1'), -1)}
    UNION ALL ${figuresOf('TABLE entries', cutsFrom(FIRST_QUARTER, '$2'))}
  ),
  slots AS (${addTo(SLOTS, 'TABLE figures')}),
  players AS (${addTo(PLAYER_SLOTS, 'TABLE figures')})
  SELECT DISTINCT brand FROM figures`;

export async function addSlice(sql: Sql, after: number, upTo: number): Promise<void> {
  await recut(sql, after, upTo);
  const quarters = await sql.query<{ start: string }>(ADD, [after, upTo]);
  if (quarters.length > 0) await sql.query(DROP_LESSER_WINS, [quarters.map(({ start }) => start)]);
}

/**
 * A change of rates can be stored after entries that it holds for: a shard copies it late, or its batch commits second.
 * Mending their slots makes the sums the same whatever the order was.
 */
async function recut(sql: Sql, after: number, upTo: number): Promise<void> {
  const [changed] = await sql.query<Record<'from' | 'to', Date | null>>(CHANGED_TIMES, [after, upTo]);
  if (!changed?.from) return;
  const moved = await sql.query<{ brand: string }>(RECUT, [after, upTo, changed.from, changed.to]);
  for (const { table } of moved.length > 0 ? [SLOTS, PLAYER_SLOTS] : []) {
    await sql.query(
      `DELETE FROM ${table} WHERE brand = ANY($1) AND start >= ${quarterOf('$2::timestamptz')} AND start < $3 AND entries = 0`,
      [moved.map(({ brand }) => brand), changed.from, changed.to],
    );
  }
}
