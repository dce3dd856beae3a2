import { FIRST_SHARD } from '@croupier/contracts';
import { claimDataFolder } from '@croupier/disk/data-folder';
import { UsageError } from '@croupier/errors';
import type { Settings } from '@croupier/settings';
import { keepSequencesAhead, requireMigrated } from '@croupier/storage';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BACK_ENDS } from '../services.js';
import { followClockOf } from './database-clock.js';
import { requireShard } from './shard-record.js';
import { requireAllOf } from './shards.js';
import { embeddedStores, postgresStores, type Stores, usesPostgres } from './stores.js';

export const dataFolderOf = (dataDir?: string) => resolve(dataDir ?? '.croupier');
export const hasEmbeddedStore = (dataDir?: string) => existsSync(join(dataFolderOf(dataDir), 'store'));
export const meansEmbedded = (settings: Settings, dataDir?: string) => dataDir !== undefined || !usesPostgres(settings);

/** The data folder of a server on PostgreSQL holds only its keys. */
export function storeDirOf(settings: Settings, dataDir?: string): string | undefined {
  return usesPostgres(settings) && !hasEmbeddedStore(dataDir) ? undefined : dataDir;
}

export function requireEmbeddedStore(dataDir?: string): void {
  if (hasEmbeddedStore(dataDir)) return;
  throw new UsageError(
    `${dataFolderOf(dataDir)} has no embedded store: give --data-dir, or set DATABASE_URL and leave --data-dir out`,
  );
}

/** One shard's databases, and the settings as that shard has them. */
export interface ShardStores extends Stores {
  readonly shard: number;
  readonly settings: Settings;
}

/** Which data a command is to work on. */
export interface StoreChoice {
  readonly dataDir?: string;
  /** The default is all of the deployment's. */
  readonly shards?: readonly number[];
}

/** The embedded store takes one process at a time, so its server must be stopped. A real server need not be. */
export async function withStores<Result>(
  settings: Settings,
  { dataDir, shards }: StoreChoice,
  work: (all: ShardStores[]) => Promise<Result>,
): Promise<Result> {
  const [folder, isEmbedded] = [dataFolderOf(dataDir), meansEmbedded(settings, dataDir)];
  const chosen = shards ?? (isEmbedded ? [FIRST_SHARD] : settings.shards);
  if (isEmbedded && chosen.some((shard) => shard !== FIRST_SHARD))
    throw new UsageError('--shard: an embedded store has only shard 1');
  if (isEmbedded) requireEmbeddedStore(dataDir);
  if (isEmbedded) claimDataFolder(folder);
  const all: ShardStores[] = [];
  try {
    for (const shard of chosen) {
      const own = isEmbedded ? settings : settings.ofShard(shard);
      const stores = isEmbedded ? await embeddedStores(folder) : postgresStores(own, 0);
      all.push({ ...stores, shard, settings: own });
      for (const { name, schema } of BACK_ENDS) {
        await requireShard(stores.of(name), schema, shard);
        await requireMigrated(stores.of(name), schema);
        await keepSequencesAhead(stores.of(name), schema.name);
      }
      if (!shards) await requireAllOf(stores, chosen);
    }
    const stopClock = all[0] && (await followClockOf(all[0].of('wallet'), settings));
    return await work(all).finally(stopClock);
  } finally {
    await Promise.all(all.map((stores) => stores.close()));
  }
}

/** From the flags of a command. */
export function choiceOf(dataDir: string | undefined, shard: number | undefined): StoreChoice {
  return { dataDir, shards: shard === undefined ? undefined : [shard] };
}
