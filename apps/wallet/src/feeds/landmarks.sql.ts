/**
 * Two small tables that say where among the events to look: for a time, and for a brand. They are kept with the sums, off
 * the bet path. An index would do the same, at a cost to every round.
 */
import { REPORTED_UP_TO } from '../ledger/entries.sql.js';
import { brandIn, NO_GUEST } from './brands.sql.js';

/** Positions in a block. Stored rows depend on it. */
export const BLOCK = 256;

/** Rows of wallet.minutes. */
export const minutesWhere = (events: string) => `
  SELECT date_trunc('minute', time, 'UTC') AS start, min(position) AS first_position, max(position) AS last_position
  FROM wallet.events WHERE ${events} GROUP BY 1`;

/** Rows of wallet.brand_blocks. */
export const blocksWhere = (events: string) => `
  SELECT ${brandIn('stream')} AS brand, position / ${BLOCK} AS block, count(*) AS events FROM wallet.events
  WHERE ${events} AND ${NO_GUEST} GROUP BY 1, 2`;

/** One row, with the `first` and `last` positions that an event from one time up to another can have. NULL if none does. */
export const positionsBetween = (from: string, to: string) => `
  SELECT min(first_position) AS first, max(last_position) AS last FROM (
    SELECT first_position, last_position FROM wallet.minutes
    WHERE start > ${from}::timestamptz - interval '1 minute' AND start < ${to}::timestamptz
    UNION ALL SELECT position, position FROM wallet.events
    WHERE position BETWEEN ${REPORTED_UP_TO} + 1 AND (SELECT max(position) FROM wallet.events)
      AND time >= ${from}::timestamptz AND time < ${to}::timestamptz
  ) found`;

/** The events from one time up to another. */
export function eventsBetween(from: string, to: string): string {
  const bound = (name: string) => `(SELECT ${name} FROM (${positionsBetween(from, to)}) bounds)`;
  return `position BETWEEN ${bound('first')} AND ${bound('last')}
    AND time >= ${from}::timestamptz AND time < ${to}::timestamptz`;
}

/** $1 is a brand. Gives $4 of the blocks from $2 to $3 that can have its events: any can that the sums have yet to pass. */
export function blocksOfBrand(direction: 'ASC' | 'DESC'): string {
  const tail = `(${REPORTED_UP_TO} + 1) / ${BLOCK}`;
  const newer =
    direction === 'ASC'
      ? `greatest($2, ${tail}), least($3, greatest($2, ${tail}) + $4)`
      : `greatest($2, ${tail}, $3 - $4), $3`;
  return `(SELECT block FROM wallet.brand_blocks WHERE brand = $1 AND block BETWEEN $2::bigint AND $3::bigint
      ORDER BY block ${direction} LIMIT $4::bigint)
    UNION SELECT generate_series(${newer}) ORDER BY block ${direction} LIMIT $4`;
}
