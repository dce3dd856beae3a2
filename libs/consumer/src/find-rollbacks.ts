/** A restored server no longer knows what it lost, so a reader of the HTTP feed works that out from its own books. */
import { FEED_START, type ProblemCode } from '@croupier/contracts';
import type { ReadFeed } from './follow.js';
import { accountKey, accountOf, type Position, sequenceOf } from './position.js';
import type { Rollback } from './rollback.js';

/** The records in your books, the last booked first. It is read only as far back as the restore went. */
export type Booked = () => Iterable<BookedRecord> | AsyncIterable<BookedRecord>;

export interface BookedRecord extends Position {
  readonly id: string;
}

/** The server is asked about one record in this many, until it knows one. */
const STRIDE = 1_000;

const codeOf = (error: unknown) => (error as { code?: ProblemCode } | undefined)?.code;

export const isUnknownCursor = (error: unknown) => codeOf(error) === 'unknown_cursor';

/** Of a cursor, or of a record's id. */
export function isLost(read: ReadFeed<unknown>, after: string | undefined): Promise<boolean> {
  return isRefused(read({ after, limit: 1 }), 'unknown_cursor');
}

async function isRefused(request: Promise<unknown>, code: ProblemCode): Promise<boolean> {
  try {
    await request;
    return false;
  } catch (error) {
    if (codeOf(error) === code) return true;
    throw error;
  }
}

interface Rollbacks {
  items: Rollback[];
  next: string;
}

/**
 * The rollbacks that take the lost records out of the books, and a place from which the feed goes on without skipping
 * any. Undefined if the feed has none of the books' records: they may well be another deployment's.
 */
export async function findRollbacks(
  read: ReadFeed<unknown>,
  booked: Booked,
  cursor = FEED_START,
): Promise<Rollbacks | undefined> {
  const atEnd = await findAtEnd(read, booked);
  // A feed goes on from a record's id only if it is kept in one database, and so can lose nothing but its end.
  if (atEnd && !(await isRefused(read({ after: atEnd.next, limit: 2 }), 'invalid_request'))) return atEnd;
  return findByAccount(read, booked, cursor);
}

async function findAtEnd(read: ReadFeed<unknown>, booked: Booked): Promise<Rollbacks | undefined> {
  const rollbacks = new Map<string, Rollback>();
  for await (const records of inStrides(booked())) {
    const lostCount = await countLost(read, records);
    for (const record of records.slice(0, lostCount)) rollbacks.set(accountKey(record), undoing(record));
    const kept = records[lostCount];
    if (kept) return { items: [...rollbacks.values()], next: kept.id };
  }
  return undefined;
}

/**
 * Where one of several databases was restored, its lost records lie among others' that are kept. They are still the last
 * of their accounts. Each account's last kept record is offered for the cursor to go back to, until the feed knows that.
 */
async function findByAccount(read: ReadFeed<unknown>, booked: Booked, cursor: string): Promise<Rollbacks | undefined> {
  const rollbacks = new Map<string, Rollback>();
  const sound = new Set<string>();
  // An id is no cursor here. If one was stored before the feed had a second database, all is read again.
  let after = cursor.includes('/') ? undefined : cursor;
  for await (const records of inStrides(booked())) {
    const lastKept = new Set<BookedRecord>();
    for (const [key, own] of byAccount(records)) {
      if (sound.has(key)) continue;
      const lostCount = (await isLost(read, own[0]?.id)) ? await countLost(read, own) : 0;
      const [firstLost, kept] = [own[lostCount - 1], own[lostCount]];
      if (firstLost) rollbacks.set(key, undoing(firstLost));
      if (kept) lastKept.add(kept);
      if (kept) sound.add(key);
    }
    for (const { id } of after === undefined ? [] : records.filter((record) => lastKept.has(record))) {
      const { next } = await read({ after, rewind: id, limit: 1 });
      if (next === null || next === after) continue;
      if (!(await isLost(read, next))) return { items: [...rollbacks.values()], next };
      after = next;
    }
  }
  // The restored database has none of the booked records. What is read twice is dropped as duplicates.
  return sound.size > 0 ? { items: [...rollbacks.values()], next: FEED_START } : undefined;
}

const undoing = (record: BookedRecord): Rollback => ({ ...accountOf(record), keptSequence: sequenceOf(record, 1) - 1 });

function byAccount(records: readonly BookedRecord[]): Map<string, BookedRecord[]> {
  const accounts = new Map(records.map((record) => [accountKey(record), [] as BookedRecord[]]));
  for (const record of records) accounts.get(accountKey(record))?.push(record);
  return accounts;
}

/** By bisection, from the oldest: a restore loses the end of a feed, so the lost records are the first of these. */
async function countLost(read: ReadFeed<unknown>, records: readonly BookedRecord[]): Promise<number> {
  let [least, most] = [0, records.length];
  for (let probe = most - 1; least < most; probe = (least + most) >> 1) {
    if (await isLost(read, records[probe]?.id)) least = probe + 1;
    else most = probe;
  }
  return least;
}

async function* inStrides(records: ReturnType<Booked>): AsyncGenerator<BookedRecord[]> {
  let stride: BookedRecord[] = [];
  for await (const record of records) {
    if (stride.push(record) < STRIDE) continue;
    yield stride;
    stride = [];
  }
  yield stride;
}
