import {
  type Page,
  type ParkedMessage,
  type ParkedQuery,
  type ParkedRetry,
  playerKey,
  playerWithKey,
  type QueryInput,
  Refusal,
  type ServiceName,
  SERVICES,
} from '@croupier/contracts';
import { Bus, type RequestBus, retryRequest } from '@croupier/messaging';
import { Inject, Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { BackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';

const POLL_MS = 200;
const MAX_POLLS = 25;

const NOT_SENT = { code: 'unavailable', detail: 'the retry could not be queued; send the same request again' } as const;

const placeOf = ({ parkedAt, digest }: ParkedMessage) => `${parkedAt}_${digest}`;

@Injectable()
export class ParkedService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
    @Inject(Bus) private readonly bus: RequestBus,
  ) {}

  async list({ after, limit }: ParkedQuery): Promise<Page<ParkedMessage>> {
    const found = await this.shards.each((_, shard) => this.#onShard(shard, { after, limit: limit + 1 }));
    const sorted = found.flat().sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
    const last = sorted[limit - 1];
    return { items: sorted.slice(0, limit), next: last && sorted.length > limit ? placeOf(last) : null };
  }

  /** Only the service changes its table, so this watches the row for what came of the request. */
  async retry(digest: string): Promise<ParkedRetry> {
    const query = { digest, limit: 1 };
    const before = await this.shards.find(async (_, shard) => (await this.#onShard(shard, query))[0] ?? null);
    if (!before) throw new Refusal({ code: 'not_found', field: 'digest', detail: 'digest: no parked message has it' });
    const { shard, service, brand, playerId } = before;
    const key = brand && playerId && playerKey({ brand, playerId });
    await this.bus.publish([retryRequest(service, { digest, playerId: key }, shard)]).catch(() => {
      throw new Refusal(NOT_SENT);
    });
    for (let polls = 0; polls < MAX_POLLS; polls++) {
      await sleep(POLL_MS);
      const [now] = await this.#inService(shard, service, query);
      if (!now) return { ...before, result: 'handled' };
      if (now.parkedAt > before.parkedAt) return { ...now, result: 'failed' };
    }
    return { ...before, result: 'waiting' };
  }

  async #onShard(shard: number, query: QueryInput<'parked'>): Promise<ParkedMessage[]> {
    return (await Promise.all(SERVICES.map((service) => this.#inService(shard, service, query)))).flat();
  }

  async #inService(shard: number, service: ServiceName, query: QueryInput<'parked'>): Promise<ParkedMessage[]> {
    const rows = await this.backEnd.of(shard).query(service, 'parked', query);
    return rows.map((row) => ({ ...row, shard, service, ...(row.playerId && playerWithKey(row.playerId)) }));
  }
}
