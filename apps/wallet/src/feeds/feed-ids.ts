/** The ids and cursors of the wallet's feeds, which are never given out twice. */
import { FEED_START, keyOfRecord, Refusal, UNKNOWN_CURSOR } from '@croupier/contracts';
import { type EventStore, type Sql, tagged } from '@croupier/storage';

/** `keyOfRecord` reads it. The brand comes last, where no player's id can imitate it. */
export const RECORD_ID = `CASE WHEN strpos(stream, chr(31)) = 0 THEN ${tagged(`stream || '/' || version`)}
  ELSE ${tagged(`split_part(stream, chr(31), 2) || '/' || version`)} || '@' || split_part(stream, chr(31), 1) END`;
export const CURSOR = tagged('position');

/** The stream and version of the event that a record's id names. */
export function eventOf(recordId: string): { stream: string; version: number } {
  return { stream: keyOfRecord(recordId), version: parseInt(recordId.slice(recordId.lastIndexOf('/') + 1), 10) };
}

export async function positionOf(sql: Sql, store: Pick<EventStore, 'inStream'>, after: string): Promise<number> {
  const position = await findPosition(sql, store, after);
  if (position === undefined) throw new Refusal(UNKNOWN_CURSOR);
  return position;
}

/** `after` is a cursor, or a record's id. */
export async function findPosition(
  sql: Sql,
  store: Pick<EventStore, 'inStream'>,
  after: string,
): Promise<number | undefined> {
  if (after === FEED_START) return 0;
  const { stream, version } = eventOf(after);
  const [where, values] = after.includes('/')
    ? [`${store.inStream('$2')} AND version = $3 AND ${RECORD_ID} = $1`, [stream, version]]
    : [`position = $2 AND ${CURSOR} = $1`, [parseInt(after, 10)]];
  const [row] = await sql.query<{ position: number }>(`SELECT position FROM wallet.events WHERE ${where}`, [
    after,
    ...values,
  ]);
  return row?.position;
}

export async function cursorAt(sql: Sql, position: number): Promise<string> {
  const text = `SELECT ${CURSOR} AS cursor FROM wallet.events WHERE position = $1`;
  return (await sql.query<{ cursor: string }>(text, [position]))[0]?.cursor ?? FEED_START;
}
