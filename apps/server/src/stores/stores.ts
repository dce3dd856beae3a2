import type { BackEndName } from '@croupier/contracts';
import { DATABASE_URLS, type DatabaseSetting, OWN_DATABASE_URLS, type Settings } from '@croupier/settings';
import { connectPostgres, type Database, openEmbedded } from '@croupier/storage';
import { join } from 'node:path';

/** Each service's database. Those with the same URL share one. */
export interface Stores {
  of(service: BackEndName): Database;
  close(): Promise<void>;
}

/** Whose database has the table that stands in for Kafka. */
export const LOCAL_BUS_HOST = 'wallet';

export function usesPostgres(settings: Settings): boolean {
  return settings.shards.some((shard) => DATABASE_URLS.some((name) => settings.ofShard(shard).has(name)));
}

export function databaseSettingOf(settings: Settings, service: BackEndName): DatabaseSetting {
  return settings.has(OWN_DATABASE_URLS[service]) ? OWN_DATABASE_URLS[service] : 'DATABASE_URL';
}

export function connectDatabaseOf(settings: Settings, service: BackEndName, statementLimitMs?: number): Database {
  const url = settings.get(databaseSettingOf(settings, service));
  return connectPostgres(url, statementLimitMs, settings.get('CROUPIER_DATABASE_CA'));
}

export function postgresStores(settings: Settings, statementLimitMs?: number): Stores {
  const byUrl = new Map<string, Database>();
  const of = (service: BackEndName) => {
    const url = settings.get(databaseSettingOf(settings, service));
    const database = byUrl.get(url) ?? connectDatabaseOf(settings, service, statementLimitMs);
    byUrl.set(url, database);
    return database;
  };
  // A pool connects only when it is used, so this just finds a missing URL before anything has been changed.
  for (const service of Object.keys(OWN_DATABASE_URLS) as BackEndName[]) of(service);
  return { of, close: async () => void (await Promise.all([...byUrl.values()].map((database) => database.close()))) };
}

export async function embeddedStores(folder: string): Promise<Stores> {
  const database = await openEmbedded(join(folder, 'store'));
  return { of: () => database, close: () => database.close() };
}
