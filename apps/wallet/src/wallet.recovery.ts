import type { BetAccepted, WalletEvent } from '@croupier/contracts';
import { forwardBet, MAX_BATCH, type Outgoing, send } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { Database, EventStore } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { eventOf, RECORD_ID } from './feeds/feed-ids.js';
import { HouseCopier } from './house/house-copier.service.js';
import { HouseRepository } from './house/house.repository.js';
import { ACCEPTED } from './ledger/entries.sql.js';
import { ALL_IN_PLAY } from './stakes/in-play.sql.js';

const PLAYERS_AT_ONCE = 10_000;

/** The wallet's part in recovering from a restore. */
@Injectable()
export class WalletRecovery {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore<WalletEvent>,
    private readonly house: HouseRepository,
    private readonly copier: HouseCopier,
    private readonly settings: Settings,
  ) {}

  /** For the first shard: takes back the house's changes and the placements that it lost, and that another shard has. */
  async adoptFrom(other: Database, shard: number): Promise<void> {
    for (;;) {
      const after = await this.house.version();
      const changes = await this.house.changesAfter(after, other);
      if (!changes?.length) break;
      await this.copier.append(after, changes);
    }
    const next = `SELECT player_id AS id FROM wallet.placements WHERE player_id > $1 ORDER BY 1 LIMIT ${PLAYERS_AT_ONCE}`;
    for (let after: string | undefined = ''; after !== undefined;) {
      const ids: string[] = (await other.query<{ id: string }>(next, [after])).map(({ id }) => id);
      const keep = 'INSERT INTO wallet.placements SELECT unnest($1::text[]), $2 ON CONFLICT DO NOTHING';
      await this.database.query(keep, [ids, shard]);
      after = ids[PLAYERS_AT_ONCE - 1];
    }
  }

  /**
   * For the first shard: the command that records a shard's restore. After it, that shard's calls to brands' wallets have
   * other ids. After its own, gateways ask afresh where each player is, whatever a token says.
   */
  async noteRestore(shard: number, reason: string): Promise<Outgoing[]> {
    const weight = (await this.house.current()).shards.get(shard)?.weight;
    if (weight === undefined) return [];
    const change = { changeId: randomUUID(), by: { role: 'operator' }, reason, shard, weight, restored: true } as const;
    return [send('wallet', { type: 'change-shard.v1', playerId: null, change })];
  }

  /** Only the first shard can say, since another may have lost its newest players. One that is left out is on the first. */
  async shardsOf(keys: readonly string[]): Promise<Map<string, number>> {
    const text = 'SELECT player_id AS key, shard FROM wallet.placements WHERE player_id = ANY($1)';
    const rows = await this.database.query<{ key: string; shard: number }>(text, [keys]);
    return new Map(rows.map(({ key, shard }) => [key, shard]));
  }

  /** Forwards every bet in play again, a page at a time. That moves its round on from wherever the backup caught it. */
  async *betsInPlay(): AsyncGenerator<Outgoing[]> {
    for (let after: string | null | undefined = null; after !== undefined;) {
      const where = `${ACCEPTED} AND ref = ANY(ARRAY(
        SELECT round_id FROM (${ALL_IN_PLAY}) stakes WHERE $1::uuid IS NULL OR round_id > $1 ORDER BY round_id LIMIT $2
      )) ORDER BY ref`;
      const stakes = (await this.store.select(this.database, where, after, MAX_BATCH)) as BetAccepted[];
      yield stakes.map((accepted) => forwardBet(accepted, this.settings.get('CROUPIER_SHARD')));
      after = stakes[MAX_BATCH - 1]?.data.roundId;
    }
  }

  async stakesInPlay(): Promise<number> {
    const [row] = await this.database.query<{ count: number }>(`SELECT count(*) FROM (${ALL_IN_PLAY}) stakes`);
    return row?.count ?? 0;
  }

  /** A time before the wallet's last write. It goes by many events, since the last may be dated by a clock that was ahead. */
  async beforeLastWrite(): Promise<Date | undefined> {
    const text =
      'SELECT min(time) AS time FROM (SELECT time FROM wallet.events ORDER BY position DESC LIMIT 10000) last';
    return (await this.database.query<{ time: Date | null }>(text))[0]?.time ?? undefined;
  }

  /** By id, for those of the feeds' records that the wallet has. */
  async positionsOf(recordIds: readonly string[]): Promise<Map<string, number>> {
    const events = recordIds.map(eventOf);
    const rows = await this.database.query<{ id: string; position: number }>(
      `SELECT ${RECORD_ID} AS id, position FROM wallet.events
       WHERE ${this.store.withIds('$1', '$2')}`,
      [events.map(({ stream }) => stream), events.map(({ version }) => version)],
    );
    return new Map(rows.map(({ id, position }) => [id, position]));
  }

  async publishAgainFrom(position: number): Promise<void> {
    await this.database.query('UPDATE wallet.published SET position = $1 WHERE position > $1', [position - 1]);
  }
}
