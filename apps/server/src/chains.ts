import { FIRST_SHARD, type TableGame } from '@croupier/contracts';
import { claimDataFolder } from '@croupier/disk/data-folder';
import { UsageError } from '@croupier/errors';
import { rulesOf, sharedGames } from '@croupier/games';
import { ChainKeeper, type NewChain, seedService } from '@croupier/seed-service';
import { Settings, withFileSettings, withKeptKeys } from '@croupier/settings';
import { keepSequencesAhead, migrate, requireMigrated } from '@croupier/storage';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from './process.js';
import { followClockOf } from './stores/database-clock.js';
import { requireShard } from './stores/shard-record.js';
import { connectDatabaseOf, embeddedStores, usesPostgres } from './stores/stores.js';
import { dataFolderOf, requireEmbeddedStore } from './stores/with-stores.js';

/** The game's newest rules, at the edge that is given, or else the operator's, or else the game's own. */
export function termsOfNewChain(
  id: TableGame,
  settings: Settings,
  given?: string,
): Pick<NewChain, 'game' | 'rules' | 'settings'> {
  const [game, edges] = [sharedGames.get(id), settings.get('CROUPIER_HOUSE_EDGE')];
  const houseEdge = given ?? (typeof edges === 'string' ? edges : edges[id]) ?? game?.settings.houseEdge;
  if (!game || houseEdge === undefined) throw new Error(`${id} has no rules`);
  return { game: id, rules: rulesOf(game), settings: { houseEdge } };
}

/** Only seed-service's database is opened, and only a new chain takes its key. */
export async function withKeeper<Result>(
  { dataDir }: { dataDir?: string },
  { creates = false },
  work: (keeper: ChainKeeper, settings: Settings) => Promise<Result>,
): Promise<Result> {
  const [environment, folder] = [withFileSettings(process.env), dataFolderOf(dataDir)];
  const given = readSettings(environment);
  if (given.get('CROUPIER_SHARD') !== FIRST_SHARD)
    throw new UsageError(
      "CROUPIER_SHARD: the tables and their chains are on shard 1, so run this with that shard's settings",
    );
  const isEmbedded = !usesPostgres(given);
  if (isEmbedded && !creates) requireEmbeddedStore(dataDir);
  if (isEmbedded) claimDataFolder(folder);
  const hasKeys = creates && (isEmbedded || existsSync(join(folder, 'keys.json')));
  const settings = new Settings(hasKeys ? withKeptKeys(folder, environment, ['CROUPIER_SEED_KEY']) : environment);
  const database = isEmbedded
    ? (await embeddedStores(folder)).of('seed-service')
    : connectDatabaseOf(settings, 'seed-service');
  try {
    await requireShard(database, seedService.schema, FIRST_SHARD);
    await (isEmbedded ? migrate : requireMigrated)(database, seedService.schema);
    await keepSequencesAhead(database, seedService.schema.name);
    // A round of drand is chosen by the time, and this machine's may not be that of the services.
    const stopClock = await followClockOf(database, settings);
    return await work(new ChainKeeper(database, settings), settings).finally(stopClock);
  } finally {
    await database.close();
  }
}
