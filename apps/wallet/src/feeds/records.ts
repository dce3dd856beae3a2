/** What each feed shows for an event. */
import {
  type LedgerEntry,
  type MoneyEvent,
  playerWithKey,
  type Settlement,
  type TransferRecord,
  type WalletEvent,
  type WalletTransaction,
} from '@croupier/contracts';
import { decimalsOf } from '@croupier/money';
import { entryOf, showBooks } from '../ledger/books.js';
import type { FeedEvent } from './find-events.js';

export function showSettlement({ id, event: { type, subject, time, data } }: FeedEvent<MoneyEvent>) {
  if (type !== 'croupier.round.settled.v1') return undefined;
  return { id, ...playerWithKey(subject), ...data, settledAt: time } satisfies Settlement;
}

export function showEntry({ id, sequence, game, event }: FeedEvent<MoneyEvent>): LedgerEntry {
  const { subject, time, data } = event;
  const moved = entryOf(event);
  if (sequence === null || !moved || !('balance' in data))
    throw new Error(`the ledger's entry ${id} has no number: run croupier reconcile`);
  const [{ kind }, { currency, balance }] = [moved, data];
  const changes = showBooks(moved.change, decimalsOf(balance));
  const entry: LedgerEntry = { id, ...playerWithKey(subject), currency, sequence, kind, changes, balance, time };
  if ('transferId' in data) {
    const { transferId, reference, by, reason } = data;
    return Object.assign(entry, { transferId, reference, by, reason });
  }
  const round = { roundId: data.roundId, freeRoundsId: 'freeRoundsId' in data ? data.freeRoundsId : undefined };
  return Object.assign(
    entry,
    round,
    'transactionId' in data
      ? { game: data.game, transactionId: data.transactionId, walletId: data.walletId }
      : { game: game ?? undefined, reason: kind === 'credit' ? 'rounding' : undefined },
  );
}

export function showTransfer({ event: { subject, time, data } }: FeedEvent<MoneyEvent>): TransferRecord | undefined {
  if (!('transferId' in data)) return undefined;
  return { ...data, ...playerWithKey(subject), status: 'problem' in data ? 'refused' : 'made', time };
}

export function showTransaction({ event }: FeedEvent<WalletEvent>): WalletTransaction | undefined {
  const { subject, time, data } = event;
  if (!('transactionId' in data)) return undefined;
  const { balance, ...transaction } = { balance: undefined, ...data };
  return { time, ...playerWithKey(subject), ...transaction, booked: balance !== undefined };
}
