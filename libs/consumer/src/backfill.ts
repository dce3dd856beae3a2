import { isLost } from './find-rollbacks.js';
import { follow, type ReadFeed } from './follow.js';
import { type Account, accountKey, otherBrandOf, type Position } from './position.js';
import { rewind, type Rollback, RollbackError } from './rollback.js';
import { type Gap, sift, type Sifted } from './sift.js';

/** At the feed's end. It shows a record only once all earlier ones have committed. */
const MAX_POLLS = 20;

const playerOf = (account: Account) => accountKey({ ...account, currency: '' });

export class GapError extends Error {
  override readonly name = 'GapError';

  constructor(readonly gap: Gap) {
    super(`the feed lacks records ${gap.from} to ${gap.to} of ${JSON.stringify(gap.playerId)} in ${gap.currency}`);
  }
}

export interface BackfillOptions {
  /** The wait at the feed's end. The default is 500 ms. */
  readonly pollMs?: number;
  /** Takes out of the books each of these accounts' records after its `sequence`. It is called only after a restore. */
  readonly undo?: (positions: Position[]) => void | Promise<void>;
}

/**
 * Like `sift`, but it has `undo` apply any rollbacks, and reads what is missing from the HTTP feed, so no record is left
 * over. `gaps` are those filled.
 */
export async function siftAndBackfill<Item extends Position>(
  batch: readonly (Item | Rollback)[],
  stored: Iterable<Position>,
  read: ReadFeed<Item>,
  { pollMs = 500, undo }: BackfillOptions = {},
): Promise<Sifted<Item>> {
  const { records, positions, undone } = rewind<Item>(batch, stored);
  if (undone[0] && !undo) throw new RollbackError(undone[0]);
  const first = sift<Item>(records, positions);
  const { gaps } = first;
  const found: Item[][] = [];
  for (const [key, player] of new Map(gaps.map((gap) => [playerOf(gap), gap]))) {
    const own = gaps.filter((gap) => playerOf(gap) === key);
    found.push(await fill(player, own, read, pollMs, undo && records));
  }
  const sifted = gaps.length === 0 ? first : sift<Item>([...found.flat(), ...records], positions);
  if (undone.length > 0) await undo?.(undone);
  const moved = new Map([...undone, ...sifted.positions].map((position) => [accountKey(position), position]));
  return { ...sifted, positions: [...moved.values()], gaps };
}

/** With `records`, whose reader can undo, a gap is given up if the record after it was lost in a restore. */
async function fill<Item extends Position>(
  player: Account,
  gaps: Gap[],
  read: ReadFeed<Item>,
  pollMs: number,
  records?: readonly (Item & { id?: string })[],
): Promise<Item[]> {
  const found: Item[] = [];
  const open = new Map(gaps.map((gap) => [gap, gap.from]));
  let polls = 0;
  for await (const { items } of follow(read, { playerId: player.playerId, brand: otherBrandOf(player), pollMs })) {
    for (const item of items) {
      for (const [gap, wanted] of open) {
        if (accountKey(item) !== accountKey(gap) || item.sequence !== wanted) continue;
        found.push(item);
        if (wanted === gap.to) open.delete(gap);
        else open.set(gap, wanted + 1);
      }
    }
    for (const gap of records && items.length === 0 ? open.keys() : []) {
      const next = records?.find((record) => accountKey(record) === accountKey(gap) && record.sequence === gap.to + 1);
      if (await isLost(read, next?.id)) open.delete(gap);
    }
    const [first] = open;
    if (!first) break;
    if (items.length === 0 && ++polls === MAX_POLLS) throw new GapError({ ...first[0], from: first[1] });
  }
  return found;
}
