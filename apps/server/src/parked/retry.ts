import { type Bus, retryRequest } from '@croupier/messaging';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ShardStores } from '../stores/with-stores.js';
import { type ParkedIn, parkedTables } from './find.js';

const POLL_MS = 200;

export type Retried = ParkedIn & { readonly result: 'handled' | 'failed' | 'waiting' };

/**
 * Asks the services to try the messages again, and watches their tables for what came of it. It changes no row itself.
 * The deadline is by the monotonic clock.
 */
export async function retry(
  stores: readonly ShardStores[],
  bus: Bus,
  chosen: readonly ParkedIn[],
  deadlineMs: number,
): Promise<Retried[]> {
  await bus.publish(chosen.map((parked) => retryRequest(parked.service, parked, parked.shard)));
  for (;;) {
    const results = await resultsOf(stores, chosen);
    if (performance.now() >= deadlineMs || results.every(({ result }) => result !== 'waiting')) return results;
    await sleep(POLL_MS);
  }
}

async function resultsOf(stores: readonly ShardStores[], chosen: readonly ParkedIn[]): Promise<Retried[]> {
  const results: Retried[] = [];
  for (const { shard, service, table } of parkedTables(stores)) {
    const own = chosen.filter((parked) => parked.shard === shard && parked.service === service);
    const rows = new Map((await table.stillThere(own.map(({ digest }) => digest))).map((row) => [row.digest, row]));
    for (const before of own) {
      const now = rows.get(before.digest);
      results.push({
        ...before,
        ...now,
        result: !now ? 'handled' : now.parkedAt > before.parkedAt ? 'failed' : 'waiting',
      });
    }
  }
  return results;
}
