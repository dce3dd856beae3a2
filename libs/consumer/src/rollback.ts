/** After a restore that lost writes, an account's last records may be undone, and their sequences used for others. */
import { type Account, accountKey, accountOf, type Position, sequenceOf } from './position.js';

/** It undoes each of the account's records that came before it with a sequence above `keptSequence`. */
export interface Rollback extends Account {
  readonly keptSequence: number;
}

export class RollbackError extends Error {
  override readonly name = 'RollbackError';

  constructor(readonly position: Position) {
    const { playerId, currency, sequence } = position;
    super(
      `a restore has undone the records of ${JSON.stringify(playerId)} in ${currency} after sequence ${sequence}, ` +
        'and some are in your books: give siftAndBackfill an "undo" that takes them out',
    );
  }
}

export interface Rewound<Item> {
  /** The batch without its rollbacks, and without the records that they undo. */
  records: Item[];
  /** Every stored position, as it is after the rollbacks. */
  positions: Position[];
  /** Those of them that have moved back. What is booked after each must be taken out. */
  undone: Position[];
}

export function rewind<Item extends Position>(
  batch: readonly (Item | Rollback)[],
  stored: Iterable<Position>,
): Rewound<Item> {
  const kept = new Map<string, number>();
  const keptOf = (account: Account) => kept.get(accountKey(account)) ?? Infinity;
  const records: Item[] = [];
  // From the end, since a rollback reaches only what came before it.
  for (const record of batch.toReversed()) {
    if ('keptSequence' in record) kept.set(accountKey(record), Math.min(record.keptSequence, keptOf(record)));
    else if (sequenceOf(record, 1) <= keptOf(record)) records.push(record);
  }
  const undone: Position[] = [];
  const positions = Array.from(stored, (position) => {
    if (sequenceOf(position, 0) <= keptOf(position)) return position;
    const rewound = { ...accountOf(position), sequence: keptOf(position) };
    undone.push(rewound);
    return rewound;
  });
  return { records: records.reverse(), positions, undone };
}
