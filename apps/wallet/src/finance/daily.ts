/** Sums of the ledger by day. They are made off the bet path, since every bet of a game would share their row. */
import { type Database, type EventStore, finalPosition, type Sql } from '@croupier/storage';

export const BOOKS = ['cashier', 'available', 'in_play', 'house'];
export const SUMS = BOOKS.map((book) => `sum(${book}) AS ${book}`).join(', ');
export const SUMMED_UP_TO = `(SELECT position FROM wallet.cursors WHERE name = 'summed')`;

/** A backlog is read in slices of this many events, side by side when there are connections to spare. */
const SLICE = 25_000;
const SLICES_AT_ONCE = 4;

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

/** True if there is more to add at once. A replica that finds another at it adds nothing. */
export async function sumUp(database: Database, store: EventStore): Promise<boolean> {
  const end = await finalPosition(database, store);
  return database.transaction(async (sql) => {
    // So that no rebuild mends an entry after it is read here and before it is added.
    await sql.query('LOCK TABLE wallet.daily IN ROW EXCLUSIVE MODE');
    const [cursor] = await sql.query<{ from: number }>(
      `SELECT position AS from FROM wallet.cursors WHERE name = 'summed' AND position < $1 FOR UPDATE SKIP LOCKED`,
      [end],
    );
    if (!cursor) return false;
    const count = Math.min(Math.ceil((end - cursor.from) / SLICE), SLICES_AT_ONCE, 1 + database.spareConnections);
    const edge = (i: number) => Math.min(end, cursor.from + i * SLICE);
    const slices = Array.from({ length: count }, (_, i) => sumSlice(i === 0 ? sql : database, edge(i), edge(i + 1)));
    await addSums(sql, (await Promise.all(slices)).flat(), edge(count));
    return edge(count) < end;
  });
}

/** The rows are JSON, kept as text: parsing them would round their amounts. */
async function sumSlice(sql: Sql, after: number, upTo: number): Promise<string[]> {
  const rows = await sql.query<{ json: string }>(
    `SELECT to_json(sums)::text AS json FROM (${dailySums('position > $1 AND position <= $2')}) sums`,
    [after, upTo],
  );
  return rows.map(({ json }) => json);
}

async function addSums(sql: Sql, rows: string[], upTo: number): Promise<void> {
  await sql.query(
    `WITH moved AS (UPDATE wallet.cursors SET position = $2 WHERE name = 'summed')
     INSERT INTO wallet.daily AS daily (day, currency, game, kind, entries, ${BOOKS.join(', ')})
     SELECT day, currency, game, kind, sum(entries), ${SUMS}
     FROM json_populate_recordset(NULL::wallet.daily, $1::text::json) GROUP BY 1, 2, 3, 4
     ON CONFLICT (day, currency, game, kind) DO UPDATE SET
       ${['entries', ...BOOKS].map((sum) => `${sum} = daily.${sum} + excluded.${sum}`).join(', ')}`,
    [`[${rows.join()}]`, upTo],
  );
}
