import type { ServiceName } from '@croupier/contracts';
import { UsageError } from '@croupier/errors';
import { type Parked, ParkedRepository } from '@croupier/messaging';
import { BACK_ENDS } from '../services.js';
import type { ShardStores } from '../stores/with-stores.js';

export type ParkedIn = Parked & { readonly shard: number; readonly service: ServiceName };

export function parkedTables(
  all: readonly ShardStores[],
): { shard: number; service: ServiceName; table: ParkedRepository }[] {
  return all.flatMap((stores) =>
    BACK_ENDS.flatMap(({ name, schema }) =>
      name === 'auditor'
        ? []
        : { shard: stores.shard, service: name, table: new ParkedRepository(stores.of(name), schema.name) },
    ),
  );
}

/** Oldest first. */
export async function findParked(stores: readonly ShardStores[]): Promise<ParkedIn[]> {
  const found = await Promise.all(
    parkedTables(stores).map(async ({ shard, service, table }) =>
      (await table.all()).map((row) => ({ shard, service, ...row })),
    ),
  );
  return found.flat().sort((a, b) => a.parkedAt.getTime() - b.parkedAt.getTime());
}

export function withDigests(all: readonly ParkedIn[], digests: readonly string[]): ParkedIn[] {
  const missing = digests.find((digest) => !all.some((parked) => parked.digest === digest));
  if (missing !== undefined) throw new UsageError(`no parked message has the digest ${missing}`);
  return all.filter(({ digest }) => digests.includes(digest));
}
