/** A player's money in one currency. Each feed counts an account's records from 1, without gaps. */
export interface Account {
  readonly playerId: string;
  readonly currency: string;
}

/** A record of either feed is one. Stored, it is the last record of its account that is in the books. */
export interface Position extends Account {
  readonly sequence: number;
}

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

/** One text for an account, to key a map or a table by. */
export function accountKey({ playerId, currency }: Account): string {
  return `${currency}:${playerId}`;
}

/** The accounts whose positions `sift` will need for these records. */
export function accountsOf(records: readonly Account[]): Account[] {
  return [
    ...new Map(
      records.map(({ playerId, currency }) => [accountKey({ playerId, currency }), { playerId, currency }]),
    ).values(),
  ];
}

/** Sorts a batch of one feed against the stored positions. An account with no position has had no record yet. */
export function sift<Item extends Position>(records: readonly Item[], stored: Iterable<Position>): Sifted<Item> {
  const last = new Map(Array.from(stored, (position) => [accountKey(position), sequenceOf(position, 0)]));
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
      moved.set(key, { playerId: next.playerId, currency: next.currency, sequence: reached });
    }
  }
  const gaps = [...early].flatMap(([key, waiting]) => gapsBefore([...waiting.values()], last.get(key) ?? 0));
  return { fresh, positions: [...moved.values()], duplicates, gaps };
}

function gapsBefore(waiting: Position[], reached: number): Gap[] {
  return waiting
    .sort((a, b) => a.sequence - b.sequence)
    .map(({ playerId, currency, sequence }, i) => {
      return { playerId, currency, from: (waiting[i - 1]?.sequence ?? reached) + 1, to: sequence - 1 };
    })
    .filter(({ from, to }) => from <= to);
}

/** A database driver gives a BIGINT as text, which would pass for a gap that nothing can fill. */
function sequenceOf({ sequence }: Position, least: number): number {
  if (Number.isSafeInteger(sequence) && sequence >= least) return sequence;
  throw new TypeError(`sequence: must be a whole number from ${least}, not the ${typeof sequence} ${String(sequence)}`);
}
