/** Sums of the ledger by day. They are made off the bet path, since every bet of a game would share their row. */
import { type EventStore, finalPosition, type Sql } from '@croupier/storage';

export const BOOKS = ['cashier', 'available', 'in_play', 'house'];
export const SUMS = BOOKS.map((book) => `sum(${book}) AS ${book}`).join(', ');
export const SUMMED_UP_TO = `(SELECT position FROM wallet.cursors WHERE name = 'summed')`;

const EVENTS_AT_ONCE = 100_000;

/** Rows like those of wallet.daily, for the entries that meet a condition. */
export function dailySums(where: string, entries = 'wallet.entries'): string {
  return `
    SELECT (time AT TIME ZONE 'UTC')::date AS day, currency, coalesce(game, '') AS game, kind, count(*) AS entries, ${SUMS}
    FROM ${entries} entry WHERE ${where} GROUP BY 1, 2, 3, 4`;
}

/** The sums so far, and those of the entries that have come since: all of the ledger, as of one moment. */
export const ALL_DAYS = `
  SELECT day, currency, game, kind, entries, ${BOOKS.join(', ')} FROM wallet.daily
  UNION ALL ${dailySums(`position BETWEEN ${SUMMED_UP_TO} + 1 AND (SELECT max(position) FROM wallet.entries)`)}`;

/** True if there is more to add at once. Of two replicas that start from the same place, one adds nothing. */
export async function sumUp(sql: Sql, store: EventStore): Promise<boolean> {
  const [{ from } = { from: 0 }] = await sql.query<{ from: number }>(`SELECT ${SUMMED_UP_TO} AS from`);
  const end = await finalPosition(sql, store);
  const to = Math.min(end, from + EVENTS_AT_ONCE);
  if (to <= from) return false;
  await sql.query(
    `WITH moved AS (UPDATE wallet.cursors SET position = $2 WHERE name = 'summed' AND position = $1 RETURNING name)
     INSERT INTO wallet.daily AS daily (day, currency, game, kind, entries, ${BOOKS.join(', ')})
     ${dailySums('position > $1 AND position <= $2 AND EXISTS (SELECT FROM moved)')}
     ON CONFLICT (day, currency, game, kind) DO UPDATE SET
       ${['entries', ...BOOKS].map((sum) => `${sum} = daily.${sum} + excluded.${sum}`).join(', ')}`,
    [from, to],
  );
  return to < end;
}
