import { claimDataFolder } from '@croupier/disk/data-folder';
import { UsageError } from '@croupier/errors';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LOCAL_BUS_HOST, type Stores } from '../stores/stores.js';
import { dataFolderOf, hasEmbeddedStore } from '../stores/with-stores.js';

/** These are as old as the backup, but one may carry a link that is public by now. */
export async function discardLocalMessages(stores: Stores, dataDir: string | undefined): Promise<void> {
  const [database, folder] = [stores.of(LOCAL_BUS_HOST), dataFolderOf(dataDir)];
  const hasLocalBus = (await database.query(`SELECT WHERE to_regclass('bus.parcels') IS NOT NULL`)).length > 0;
  // An embedded store's folder has been claimed already.
  const isClaimed = hasEmbeddedStore(dataDir);
  if (!hasLocalBus || !(isClaimed || existsSync(join(folder, 'lock')))) {
    throw new UsageError(
      'KAFKA_BROKERS must be set, or --data-dir must be the folder of a server that runs without Kafka',
    );
  }
  if (!isClaimed) claimDataFolder(folder);
  await database.query('DELETE FROM bus.parcels');
}
