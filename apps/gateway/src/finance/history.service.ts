import type { HistoryQuery, Page, RoundMoney } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { type Caller, keyFor } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';
import { readMerged, requireShards } from './merge.js';

@Injectable()
export class HistoryService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
  ) {}

  /** The wallet's part of the rounds that a caller may see, newest first. A player gets only their own. */
  async stakes(caller: Caller, query: HistoryQuery): Promise<Page<RoundMoney>> {
    const { playerId, shards } = await this.#scopeOf(caller, query);
    const page = await readMerged(shards, { ...query, newestFirst: true }, (shard, after) =>
      this.backEnd.of(shard).query('wallet', 'stakes', { ...query, brand: caller.brand, playerId, after }),
    );
    return { items: page.items, next: page.more ? page.next : null };
  }

  async #scopeOf(caller: Caller, query: HistoryQuery): Promise<{ playerId?: string; shards: number[] }> {
    if (caller.role === 'player') return { playerId: caller.playerId, shards: [caller.shard] };
    if (query.playerId !== undefined) {
      const playerId = keyFor(caller, query.playerId);
      return { playerId, shards: [await this.shards.lookUp(playerId)] };
    }
    const shards = await this.shards.all();
    requireShards(query.after, shards);
    return { shards };
  }
}
