/**
 * A log that has lost writes goes on under a new origin, so that its key never signs two histories under one. The new
 * origin is the old one, the number of events that survived, and a random id: `casino.example/log~after-1200-3f9a1c2e`.
 */
import { MAX_NAME_LENGTH } from './note-format.js';
import { NoteKey } from './signed-note.js';

const RESTORED = /^(.+)~after-(0|[1-9]\d{0,14})-[0-9a-f]{8}$/;

/** The log was `from`, and kept only its first `size` events. */
export interface Restore {
  readonly from: string;
  readonly size: number;
}

/** `id` is 8 random hex digits, since one backup may be restored twice. */
export function originAfter({ from, size }: Restore, id: string): string {
  const origin = `${from}~after-${size}-${id}`;
  if (origin.length > MAX_NAME_LENGTH) throw new RangeError(`an origin cannot exceed ${MAX_NAME_LENGTH} characters`);
  return origin;
}

/** Oldest first. */
export function restoresOf(origin: string): Restore[] {
  const [, from, size] = (origin.length <= MAX_NAME_LENGTH && RESTORED.exec(origin)) || [];
  return from === undefined ? [] : [...restoresOf(from), { from, size: Number(size) }];
}

/** What the log was called before any restore. */
export const firstOriginOf = (origin: string) => restoresOf(origin)[0]?.from ?? origin;

/** What a shard after the first begins its log as. `top` is the first shard's origin. */
export const shardOrigin = (top: string, shard: number) => `${firstOriginOf(top)}/shard-${shard}`;

/** The rest is not compared with the first shard's: a log that is named after its key keeps that name under a new key. */
export const isOriginOfShard = (origin: string, shard: number) => firstOriginOf(origin).endsWith(`/shard-${shard}`);

/** Whether `origin` came from `earlier`, by one restore or more. */
export const isRestoredFrom = (origin: string, earlier: string) =>
  restoresOf(origin).some(({ from }) => from === earlier);

/** How many events the two origins say that they have in common. Undefined if they are of different logs. */
export function eventsInCommon(a: string, b: string): number | undefined {
  if (firstOriginOf(a) !== firstOriginOf(b)) return undefined;
  const sizesApart = (origin: string, other: string) => {
    const [restores, others] = [restoresOf(origin), [...restoresOf(other).map(({ from }) => from), other]];
    return restores.filter((_, i) => !others.includes(restores[i + 1]?.from ?? origin)).map(({ size }) => size);
  };
  return Math.min(...sizesApart(a, b), ...sizesApart(b, a));
}

/**
 * The key to check a checkpoint with, for a reader who trusts `key`. That trust carries on through later restores, and
 * back to the events that an earlier origin handed on, but not to those that it lost.
 */
export function keyFor({ origin, size }: { origin: string; size: number }, key: NoteKey): NoteKey | undefined {
  if (origin === key.name) return key;
  const isLater = isRestoredFrom(origin, key.name);
  return isLater || size <= (eventsInCommon(origin, key.name) ?? -1) ? new NoteKey(origin, key.publicKey) : undefined;
}

export function describeRestore({ from, size }: Restore): string {
  return `the house says that it lost writes: it kept the first ${size} events of ${from}, and went on under a new origin`;
}
