import type {
  BookAmounts,
  EntryKind,
  FeedQuery,
  LedgerEntry,
  MoneyEvent,
  Page,
  RoundSettled,
  Settlement,
  TransferQuery,
  TransferRecord,
} from '@croupier/contracts';
import { decimalsOf, formatAmount } from '@croupier/money';
import { Database, EventStore, readPage } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { type Books, entryOf } from '../ledger.js';

const OF_PLAYER = '($4::text IS NULL OR stream = $4)';
const MOVES_MONEY = `type NOT LIKE '%.refused.v1' AND type <> 'croupier.control.changed.v1'`;

export function showBooks({ cashier, available, inPlay, house }: Books, decimals: number): BookAmounts {
  const show = (units: bigint) => formatAmount(units, decimals);
  return { cashier: show(cashier), available: show(available), inPlay: show(inPlay), house: show(house) };
}

export function showSettlement({ id, subject, time, data }: RoundSettled): Settlement {
  return { id, playerId: subject, ...data, settledAt: time };
}

/** The records that finance follows, oldest first. A feed has a `next` even at its end, from which a later call goes on. */
@Injectable()
export class FeedsRepository {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore<MoneyEvent>,
  ) {}

  async settlements({ playerId, ...page }: FeedQuery): Promise<Page<Settlement>> {
    const where = `type = 'croupier.round.settled.v1' AND ${OF_PLAYER}`;
    const { events, next } = await readPage(this.database, this.store, page, where, [playerId]);
    return { items: (events as RoundSettled[]).map(showSettlement), next };
  }

  /** With the events that the entries stand for. */
  async ledger({
    playerId,
    ...page
  }: FeedQuery): Promise<{ items: LedgerEntry[]; events: MoneyEvent[]; next: string }> {
    const { events, positions, next } = await readPage(
      this.database,
      this.store,
      page,
      `${MOVES_MONEY} AND ${OF_PLAYER}`,
      [playerId],
    );
    if (events.length === 0) return { items: [], events, next };
    const rows = await this.database.query<{
      position: number;
      sequence: number;
      kind: EntryKind;
      game: string | null;
    }>(
      'SELECT position, sequence, kind, game FROM wallet.entries WHERE position BETWEEN $2 AND $3 AND position = ANY($1::bigint[])',
      [positions, positions[0], positions.at(-1)],
    );
    const byPosition = new Map<number | undefined, (typeof rows)[number]>(rows.map((row) => [row.position, row]));
    const items = events.map((event, i): LedgerEntry => {
      const { id, subject, time, data } = event;
      const [row, change] = [byPosition.get(positions[i]), entryOf(event)?.change];
      if (!row || !change || !('balance' in data))
        throw new Error(`the ledger lacks the entry for ${id}: run croupier reconcile`);
      const { currency, balance } = data;
      const about =
        'roundId' in data
          ? { roundId: data.roundId, game: row.game ?? undefined }
          : { transferId: data.transferId, reference: data.reference, by: data.by, reason: data.reason };
      const changes = showBooks(change, decimalsOf(balance));
      return {
        id,
        playerId: subject,
        currency,
        sequence: row.sequence,
        kind: row.kind,
        changes,
        balance,
        time,
        ...about,
      };
    });
    return { items, events, next };
  }

  /** A reference is a player's own, so several players' transfers can share one. */
  async transfers({ playerId, reference, ...page }: TransferQuery): Promise<Page<TransferRecord>> {
    const where = `type LIKE 'croupier.transfer.%' AND data->>'reference' = $5 AND ${OF_PLAYER}`;
    const { events, next } = await readPage(this.database, this.store, page, where, [playerId, reference]);
    const items = events.flatMap(({ subject, time, data }): TransferRecord[] =>
      'transferId' in data
        ? [{ ...data, playerId: subject, status: 'problem' in data ? 'refused' : 'made', time }]
        : [],
    );
    return { items, next: items.length === page.limit ? next : null };
  }
}
