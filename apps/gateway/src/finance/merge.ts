/**
 * One list from several shards' lists. Its cursor is the shards' own, in their order, with `_` between. Those at the end
 * that still stand at their start are left out, so one shard's cursor is its own, and stays good when a shard is added.
 */
import { FEED_START, Refusal, type ShardRecords, UNKNOWN_CURSOR } from '@croupier/contracts';

/** In a list that is read newest first: the shard has no more. */
const ENDED = 'x';

export interface MergedPage<Item> {
  readonly items: Item[];
  readonly next: string;
  readonly more: boolean;
}

export interface MergeQuery {
  readonly after?: string;
  readonly limit: number;
  readonly newestFirst?: boolean;
}

export const partOf = (cursor: string | undefined, shard: number) => cursor?.split('_')[shard - 1] ?? FEED_START;

/** A cursor with one shard's part replaced. */
export function withPart(cursor: string | undefined, shard: number, part: string): string {
  const parts = cursor?.split('_') ?? [];
  parts[shard - 1] = part;
  return Array.from(parts, (each: string | undefined) => each ?? FEED_START)
    .join('_')
    .replace(/(_0)+$/, '');
}

/** Refuses a cursor that has come some way in a shard that is not one of these. */
export function requireShards(cursor: string | undefined, shards: readonly number[]): void {
  const isForeign = (part: string, i: number) => part !== FEED_START && !shards.includes(i + 1);
  if (cursor?.split('_').some(isForeign)) throw new Refusal(UNKNOWN_CURSOR);
}

/**
 * Each shard's records keep their order, and the shards take turns by time. A shard's part of the cursor moves only past
 * records that are on the page, so none is skipped, whatever the clocks say.
 */
export async function readMerged<Item>(
  shards: readonly number[],
  { after, limit, newestFirst = false }: MergeQuery,
  read: (shard: number, after: string | undefined) => Promise<ShardRecords<Item>>,
): Promise<MergedPage<Item>> {
  if (!newestFirst && after?.includes(ENDED)) throw new Refusal(UNKNOWN_CURSOR);
  const sources = await Promise.all(
    shards
      .filter((shard) => partOf(after, shard) !== ENDED)
      .map(async (shard) => {
        const part = partOf(after, shard);
        return { shard, taken: 0, ...(await read(shard, part === FEED_START ? undefined : part)) };
      }),
  );
  type Source = (typeof sources)[number];
  // A shard that has run out, but has more, holds back whatever its next page may have to come before.
  const turnOf = ({ records, taken, more, lookedTo }: Source) =>
    records[taken]?.time ?? (more ? (lookedTo ?? records.at(-1)?.time) : undefined);

  const items: Item[] = [];
  while (items.length < limit) {
    let first: { source: Source; time: string } | undefined;
    for (const source of sources) {
      const time = turnOf(source);
      if (time !== undefined && (!first || (newestFirst ? time > first.time : time < first.time)))
        first = { source, time };
    }
    const record = first?.source.records[first.source.taken];
    if (!first || !record) break;
    items.push(record.item);
    first.source.taken++;
  }

  let next = after ?? FEED_START;
  for (const { shard, records, taken, more, next: end } of sources) {
    const part = taken < records.length ? records[taken - 1]?.cursor : newestFirst && !more ? ENDED : end;
    if (part !== undefined) next = withPart(next, shard, part);
  }
  return { items, next, more: sources.some(({ records, taken, more }) => more || taken < records.length) };
}
