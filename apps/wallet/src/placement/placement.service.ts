import { FIRST_SHARD, type QueryInput, type ShardWeight } from '@croupier/contracts';
import { TransientError } from '@croupier/errors';
import { Requester } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { Database, EventStore } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { randomInt } from 'node:crypto';
import { HouseRepository } from '../house/house.repository.js';

const SEEDS_TIMEOUT_MS = 2_000;

/** Which shard each player is on. A row is written once, and its key is what makes two gateways agree. */
@Injectable()
export class PlacementService {
  readonly #shard: number;

  constructor(
    settings: Settings,
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly house: HouseRepository,
    private readonly requester: Requester,
  ) {
    this.#shard = settings.get('CROUPIER_SHARD');
  }

  /** A player from before there were shards may have events and no row. */
  async find(playerId: string): Promise<number | null> {
    const [row] = await this.database.query<{ shard: number | null }>(
      `SELECT coalesce(
         (SELECT shard FROM wallet.placements WHERE player_id = $1),
         (SELECT $2::integer FROM wallet.events WHERE ${this.store.inStream('$1')} ORDER BY version LIMIT 1)) AS shard`,
      [playerId, this.#shard],
    );
    return row?.shard ?? null;
  }

  async place({ playerId, avoid = [] }: QueryInput<'place'>): Promise<number> {
    const known = await this.find(playerId);
    if (known !== null) return known;
    const chosen = chooseShard([...(await this.house.current()).shards.values()], avoid);
    return this.keep(playerId, chosen !== FIRST_SHARD && (await this.#hasSeeds(playerId)) ? FIRST_SHARD : chosen);
  }

  /** Gives the shard that was kept first. */
  async keep(playerId: string, shard = this.#shard): Promise<number> {
    const [row] = await this.database.query<{ shard: number }>(
      `INSERT INTO wallet.placements AS placed VALUES ($1, $2)
       ON CONFLICT (player_id) DO UPDATE SET shard = placed.shard RETURNING shard`,
      [playerId, shard],
    );
    return row?.shard ?? shard;
  }

  async count(): Promise<number> {
    const text = 'SELECT count(*) FROM wallet.placements WHERE shard = $1';
    return (await this.database.query<{ count: number }>(text, [this.#shard]))[0]?.count ?? 0;
  }

  /** Such a player may have been shown commitments without ever having had money, and must stay where those are. */
  async #hasSeeds(playerId: string): Promise<boolean> {
    const answer = await this.requester.query('seed-service', 'hasSeeds', { playerId }, SEEDS_TIMEOUT_MS);
    if ('value' in answer) return answer.value;
    throw new TransientError('seed-service did not say whether it knows the player');
  }
}

/** `draw` gives a whole number under its bound. */
export function chooseShard(
  shards: readonly ShardWeight[],
  avoid: readonly number[],
  draw: (bound: number) => number = randomInt,
): number {
  const open = shards.filter(({ weight }) => weight > 0);
  const reachable = open.filter(({ shard }) => !avoid.includes(shard));
  const candidates = reachable.length > 0 ? reachable : open;
  let left = draw(candidates.reduce((sum, { weight }) => sum + weight, 0));
  return candidates.find(({ weight }) => (left -= weight) < 0)?.shard ?? FIRST_SHARD;
}
