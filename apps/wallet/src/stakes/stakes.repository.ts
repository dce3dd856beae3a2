import type { BetAccepted, RoundMoney, WalletEvent } from '@croupier/contracts';
import type { OverduePage } from '@croupier/messaging';
import { Database, EventStore, type Sql } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { transactionsOf } from '../calls/call.js';
import { ACCEPTED } from '../ledger/entries.sql.js';
import { isOfBrand } from '../ledger/wallets.js';
import { ONE_STEP_STAKES } from './in-play.sql.js';
import { stakeOf } from './stake-view.js';

@Injectable()
export class StakesRepository {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore<WalletEvent>,
  ) {}

  async stake(roundId: string): Promise<RoundMoney | null> {
    return (await this.money(this.database, [roundId])).get(roundId) ?? null;
  }

  /** By round, in the order given. One whose stake was never taken is left out. */
  async money(sql: Sql, roundIds: readonly string[]): Promise<Map<string, RoundMoney>> {
    const rounds = new Map(roundIds.map((roundId) => [roundId, [] as WalletEvent[]]));
    const read = async (refs: readonly string[]) => {
      for (const event of await this.store.byRefs(sql, refs)) {
        if ('roundId' in event.data) rounds.get(event.data.roundId ?? '')?.push(event);
      }
    };
    await read(roundIds);
    await read(
      [...rounds].flatMap(([, [first]]) =>
        first?.type === 'croupier.bet.accepted.v1' && isOfBrand(first.subject) ? transactionsOf(first.data) : [],
      ),
    );
    const stakes = [...rounds.values()].flatMap((events) => stakeOf(events) ?? []);
    return new Map(stakes.map((stake) => [stake.accepted.data.roundId, stake]));
  }

  /**
   * A round that cannot wait for its player is never rightly old, so it is taken up by every run. So is a
   * stake that is dated in the future, whose age is not known.
   */
  async overdue({ since, now, afterId, limit }: OverduePage, tooLongMs: number): Promise<BetAccepted[]> {
    const stakes = await this.store.select(
      this.database,
      `${ACCEPTED} AND ref = ANY(ARRAY(
         SELECT round_id FROM (
           SELECT round_id, accepted_at FROM wallet.open_stakes WHERE accepted_at >= $1 OR shared
           UNION ALL SELECT ref, time FROM wallet.events WHERE ${ACCEPTED} AND ref = ANY(ARRAY(${ONE_STEP_STAKES}))
         ) stakes WHERE accepted_at NOT BETWEEN $2 AND $3 AND round_id > $4 ORDER BY round_id LIMIT $5
       )) ORDER BY ref`,
      ...[shifted(since, -tooLongMs), shifted(now, -tooLongMs), shifted(now, tooLongMs), afterId, limit],
    );
    return stakes as BetAccepted[];
  }

  async countOneStep(acceptedBefore: Date): Promise<number> {
    const [row] = await this.database.query<{ count: number }>(
      `SELECT count(*) FILTER (WHERE time < $1) FROM wallet.events WHERE ref = ANY(ARRAY(${ONE_STEP_STAKES})) AND ${ACCEPTED}`,
      [acceptedBefore],
    );
    return row?.count ?? 0;
  }
}

function shifted(time: Date, ms: number): Date {
  return new Date(time.getTime() + ms);
}
