import { type Account, accountKey, accountOf, type Position, sequenceOf } from './position.js';
import { rewind, type Rollback, RollbackError } from './rollback.js';

/** The records `from` to `to`, both included, are missing. */
export interface Gap extends Account {
  readonly from: number;
  readonly to: number;
}

export interface Sifted<Item> {
  /** To be booked: each account's next records, in order. */
  fresh: Item[];
  /** Those that have moved. Store them in the transaction that books `fresh`. */
  positions: Position[];
  duplicates: number;
  /** Records after a gap are not in `fresh`, and must be offered again once it is filled. */
  gaps: Gap[];
}

/**
 * Sorts a batch of one feed against the stored positions. An account with no position has had no record yet. It throws
 * if the batch undoes a record that is already in the books: `rewind` comes first for that.
 */
export function sift<Item extends Position>(
  batch: readonly (Item | Rollback)[],
  stored: Iterable<Position>,
): Sifted<Item> {
  const { records, positions, undone } = rewind(batch, stored);
  if (undone[0]) throw new RollbackError(undone[0]);
  const last = new Map(positions.map((position) => [accountKey(position), position.sequence]));
  const early = new Map<string, Map<number, Item>>();
  const moved = new Map<string, Position>();
  const fresh: Item[] = [];
  let duplicates = 0;

  for (const record of records) {
    const [key, sequence] = [accountKey(record), sequenceOf(record, 1)];
    const waiting = early.get(key) ?? new Map<number, Item>();
    let reached = last.get(key) ?? 0;
    if (sequence <= reached || waiting.has(sequence)) {
      duplicates++;
      continue;
    }
    early.set(key, waiting.set(sequence, record));
    for (let next = waiting.get(reached + 1); next; next = waiting.get(reached + 1)) {
      fresh.push(next);
      waiting.delete(++reached);
      last.set(key, reached);
      moved.set(key, { ...accountOf(next), sequence: reached });
    }
  }
  const gaps = [...early].flatMap(([key, waiting]) => gapsBefore([...waiting.values()], last.get(key) ?? 0));
  return { fresh, positions: [...moved.values()], duplicates, gaps };
}

function gapsBefore(waiting: Position[], reached: number): Gap[] {
  return waiting
    .sort((a, b) => a.sequence - b.sequence)
    .map((record, i) => {
      return { ...accountOf(record), from: (waiting[i - 1]?.sequence ?? reached) + 1, to: record.sequence - 1 };
    })
    .filter(({ from, to }) => from <= to);
}
