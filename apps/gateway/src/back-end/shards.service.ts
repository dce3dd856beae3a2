import { FIRST_SHARD } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Caller } from '../auth/caller.js';
import { House } from '../house/house.service.js';
import { BackEnd, type ShardBackEnd } from './back-end.service.js';
import { firstFound, withFallback } from './fallback.js';

const PLAYERS_KEPT = 200_000;
/** After this long without the first shard's answer, the others are asked whether the player is theirs. */
const FIRST_SHARD_WAIT_MS = 500;

type Read<Value> = (backEnd: ShardBackEnd, shard: number) => Promise<Value>;

interface Placement {
  readonly shard: number;
  /** The shard is known to have a record of it. */
  readonly isClaimed: boolean;
  /** The house's, from before it was asked for. */
  readonly restoreId: string | undefined;
}

/** Which shard has a player, and reads that span the shards. A player never moves, but a restore can lose a placing. */
@Injectable()
export class Shards {
  readonly #known = new LRUCache<string, Placement>({ max: PLAYERS_KEPT });
  readonly #asking = { place: new Map<string, Promise<number>>(), lookUp: new Map<string, Promise<number>>() };

  constructor(
    private readonly backEnd: BackEnd,
    private readonly house: House,
  ) {}

  /** With any that was added before this call. */
  async all(): Promise<number[]> {
    return (await this.house.fresh()).shards.map(({ shard }) => shard);
  }

  /** In the shards' order. It fails if any shard does, so that no part is taken for the whole. */
  async each<Value>(read: Read<Value>): Promise<Value[]> {
    return Promise.all(this.#ask(await this.all(), read));
  }

  /** For what only one shard has. A silent shard delays and fails it only if no other has the thing. */
  find<Value>(read: Read<Value | null>): Promise<Value | null> {
    const known = this.house.shards;
    const amongKnown = firstFound(this.#ask(known, read));
    return amongKnown.then(async (found) => {
      if (found !== null) return found;
      const added = (await this.all()).filter((shard) => !known.includes(shard));
      return firstFound(this.#ask(added, read));
    });
  }

  /** All that a player may see is on their own shard. */
  findFor<Value>(caller: Caller, read: Read<Value | null>): Promise<Value | null> {
    return caller.role === 'player' ? read(this.backEnd.of(caller.shard), caller.shard) : this.find(read);
  }

  /** For a change: a player who is new is placed. */
  async home(playerId: string): Promise<number> {
    const [known, { restoreId }] = [this.#placementOf(playerId), this.house];
    if (known?.isClaimed) return known.shard;
    return shared(this.#asking.place, playerId, async () => {
      const shard = known?.shard ?? (await this.#orFromOthers(playerId, this.#place(playerId)));
      if (shard !== FIRST_SHARD) await this.backEnd.of(shard).query('wallet', 'claim', { playerId });
      this.#known.set(playerId, { shard, isClaimed: true, restoreId });
      return shard;
    });
  }

  /** For a read: it places nobody. The first shard gives the empty answers about a player who is new. */
  async lookUp(playerId: string): Promise<number> {
    const [known, { restoreId }] = [this.#placementOf(playerId), this.house];
    if (known) return known.shard;
    return shared(this.#asking.lookUp, playerId, async () => {
      const shard = await this.#orFromOthers(playerId, this.backEnd.query('wallet', 'placement', { playerId }));
      if (shard !== null && !this.#placementOf(playerId))
        this.#known.set(playerId, { shard, isClaimed: shard === FIRST_SHARD, restoreId });
      return shard ?? FIRST_SHARD;
    });
  }

  #placementOf(playerId: string): Placement | undefined {
    const known = this.#known.get(playerId);
    return known?.restoreId === this.house.restoreId ? known : undefined;
  }

  #place(playerId: string): Promise<number> {
    const avoid = this.house.shards.filter((shard) => this.house.isSilent(shard));
    return this.backEnd.query('wallet', 'place', { playerId, avoid });
  }

  /** Another shard can say that a player is its own, but never that a player is new. */
  #orFromOthers<Answer>(playerId: string, fromFirst: Promise<Answer>): Promise<Answer | number> {
    const waitMs = this.house.isSilent(FIRST_SHARD) ? 0 : FIRST_SHARD_WAIT_MS;
    return withFallback<Answer | number>(fromFirst, waitMs, async () => {
      const others = this.house.shards.filter((shard) => shard !== FIRST_SHARD);
      const found = await firstFound(this.#ask(others, (back) => back.query('wallet', 'placement', { playerId })));
      return found ?? fromFirst;
    });
  }

  #ask<Value>(shards: readonly number[], read: Read<Value>): Promise<Value>[] {
    return shards.map(async (shard) => read(this.backEnd.of(shard), shard));
  }
}

/** Callers who ask about one player at the same time share one look-up. */
function shared(asking: Map<string, Promise<number>>, playerId: string, ask: () => Promise<number>): Promise<number> {
  const answer = asking.get(playerId) ?? ask().finally(() => asking.delete(playerId));
  asking.set(playerId, answer);
  return answer;
}
