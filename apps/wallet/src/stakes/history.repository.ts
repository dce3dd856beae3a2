import type { BetAccepted, QueryInput, RoundMoney, ShardRecords } from '@croupier/contracts';
import { Database, EventStore, isoText, type Sql } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { findInTime } from '../feeds/feed-page.js';
import { type BetRow, betsLike, historyQuery, IN_INDEX_ORDER, MAX_SCANNED } from './history-query.js';
import { StakesRepository } from './stakes.repository.js';

/** Enough for a whole page, even if each has only one of the brand's bets. */
const MAX_BLOCKS = 300;

interface Bets {
  readonly bets: { position: number; ref: string }[];
  /** The position that the next page goes on from, if there is one. */
  readonly stoppedAt?: number;
}

@Injectable()
export class HistoryRepository {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore<BetAccepted>,
    private readonly stakes: StakesRepository,
  ) {}

  /** Newest first. A page that is cut short by how far it looked has more to follow. */
  page(query: QueryInput<'stakes'>): Promise<ShardRecords<RoundMoney>> {
    const isInPlay = query.status === 'open' || query.status === 'pending';
    const isOfBrand = query.brand !== undefined && query.playerId === undefined && !isInPlay;
    return this.database.transaction(async (sql) => {
      const { bets, stoppedAt } = await (isOfBrand ? this.#ofBrand(sql, query) : this.#byIndex(sql, query));
      const money = await this.stakes.money(
        sql,
        bets.map(({ ref }) => ref),
      );
      const records = bets.flatMap(({ position, ref }) => {
        const item = money.get(ref);
        return item ? { item, time: item.accepted.time, cursor: String(position) } : [];
      });
      const isShort = stoppedAt !== undefined && bets.length < query.limit;
      const lookedTo = isShort ? await timeFrom(sql, stoppedAt) : undefined;
      return { records, next: String(stoppedAt ?? 0), more: stoppedAt !== undefined, lookedTo };
    });
  }

  async #byIndex(sql: Sql, query: QueryInput<'stakes'>): Promise<Bets> {
    const [, rows] = await Promise.all([sql.query(IN_INDEX_ORDER), sql.query<BetRow>(...historyQuery(query))]);
    const page = rows.slice(0, query.limit);
    const more = rows.length > page.length || rows.at(-1)?.scanned === MAX_SCANNED;
    return { bets: page.filter(({ wanted }) => wanted), stoppedAt: more ? page.at(-1)?.position : undefined };
  }

  /** Among all bets in the order of time, a small brand's would be pages apart. */
  async #ofBrand(sql: Sql, query: QueryInput<'stakes'>): Promise<Bets> {
    const { brand, from, to, after, limit } = query;
    const [top] = await sql.query<{ position: number | null }>('SELECT max(position) AS position FROM wallet.events');
    const last = Math.min(top?.position ?? 0, Number(after ?? Infinity) - 1);
    const search = { brand, from, to, first: 1, last, limit: limit + 1, newestFirst: true, maxBlocks: MAX_BLOCKS };
    const { events, stoppedAt } = await findInTime(sql, this.store, search, betsLike(query));
    const bets = events.slice(0, limit).map(({ position, event }) => ({ position, ref: event.data.roundId }));
    return { bets, stoppedAt: events.length > limit ? bets.at(-1)?.position : stoppedAt || undefined };
  }
}

async function timeFrom(sql: Sql, position: number): Promise<string | undefined> {
  const text = `SELECT ${isoText('time')} AS time FROM wallet.events WHERE position >= $1 ORDER BY position LIMIT 1`;
  return (await sql.query<{ time: string }>(text, [position]))[0]?.time;
}
