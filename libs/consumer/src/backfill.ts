import { follow, type ReadFeed } from './follow.js';
import { type Gap, type Position, sift, type Sifted } from './sift.js';

/** At the feed's end. It shows a record only once all earlier ones have committed. */
const MAX_POLLS = 20;

export class GapError extends Error {
  override readonly name = 'GapError';

  constructor(readonly gap: Gap) {
    super(`the feed lacks records ${gap.from} to ${gap.to} of ${JSON.stringify(gap.playerId)} in ${gap.currency}`);
  }
}

/** Like `sift`, but it reads what is missing from the HTTP feed, so no record is left over. `gaps` are those filled. */
export async function siftAndBackfill<Item extends Position>(
  records: readonly Item[],
  stored: Iterable<Position>,
  read: ReadFeed<Item>,
  { pollMs = 500 }: { pollMs?: number } = {},
): Promise<Sifted<Item>> {
  const positions = [...stored];
  const sifted = sift(records, positions);
  const { gaps } = sifted;
  if (gaps.length === 0) return sifted;
  const found: Item[][] = [];
  for (const playerId of new Set(gaps.map((gap) => gap.playerId))) {
    found.push(
      await fill(
        playerId,
        gaps.filter((gap) => gap.playerId === playerId),
        read,
        pollMs,
      ),
    );
  }
  return { ...sift([...found.flat(), ...records], positions), gaps };
}

async function fill<Item extends Position>(
  playerId: string,
  gaps: Gap[],
  read: ReadFeed<Item>,
  pollMs: number,
): Promise<Item[]> {
  const found: Item[] = [];
  const open = new Map(gaps.map((gap) => [gap, gap.from]));
  let polls = 0;
  for await (const { items } of follow(read, { playerId, pollMs })) {
    for (const item of items) {
      for (const [gap, wanted] of open) {
        if (item.playerId !== playerId || item.currency !== gap.currency || item.sequence !== wanted) continue;
        found.push(item);
        if (wanted === gap.to) open.delete(gap);
        else open.set(gap, wanted + 1);
      }
    }
    const [first] = open;
    if (!first) break;
    if (items.length === 0 && ++polls === MAX_POLLS) throw new GapError({ ...first[0], from: first[1] });
  }
  return found;
}
