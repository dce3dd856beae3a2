import type { ReplayReport } from '@croupier/audit';
import type { Listing } from './listing.js';

/** With one shard, the report's own checkpoint says it all. */
export function shardListings({ shards }: ReplayReport): Listing[] {
  if (shards.length < 2) return [];
  const rows = shards.map(({ shard, size, completeAt, rootHash }) => [
    String(shard),
    String(size),
    completeAt,
    rootHash,
  ]);
  return [{ title: 'Shards', header: ['shard', 'events', 'complete up to', 'root'], rows }];
}
