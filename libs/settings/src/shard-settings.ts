import { FIRST_SHARD, MAX_SHARDS } from '@croupier/contracts';
import { OWN_DATABASE_URLS } from './connection-settings.js';

export const DATABASE_URLS = ['DATABASE_URL', ...Object.values(OWN_DATABASE_URLS)] as const;
export type DatabaseSetting = (typeof DATABASE_URLS)[number];

/** `DATABASE_URL` becomes `CROUPIER_SHARD_2_DATABASE_URL`, and a service's own `CROUPIER_SHARD_2_WALLET_DATABASE_URL`. */
export function nameForShard(shard: number, name: DatabaseSetting): string {
  return `CROUPIER_SHARD_${shard}_${name.replace(/^CROUPIER_/, '')}`;
}

/** The other way. Undefined for any other name. */
export function shardSettingNamed(name: string): { shard: number; setting: DatabaseSetting } | undefined {
  const shard = Number(/^CROUPIER_SHARD_(\d+)_/.exec(name)?.[1]);
  if (!(shard >= FIRST_SHARD && shard <= MAX_SHARDS)) return undefined;
  const setting = DATABASE_URLS.find((each) => nameForShard(shard, each) === name);
  return setting && { shard, setting };
}
