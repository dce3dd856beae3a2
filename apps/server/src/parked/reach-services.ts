import { claimDataFolder } from '@croupier/disk/data-folder';
import { UsageError } from '@croupier/errors';
import type { Bus } from '@croupier/messaging';
import { LocalBus } from '@croupier/messaging/local-bus';
import { startService } from '@croupier/messaging/service';
import { KEY_NAMES, Settings, withFileSettings, withKeptKeys } from '@croupier/settings';
import type { Stop } from '@croupier/time';
import { shardsIn } from '@croupier/wallet';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { connectKafka } from '../kafka.js';
import { BACK_ENDS } from '../services.js';
import { requireKafkaForShards } from '../stores/shard-record.js';
import { LOCAL_BUS_HOST, type Stores } from '../stores/stores.js';
import { dataFolderOf, meansEmbedded, type ShardStores, storeDirOf } from '../stores/with-stores.js';

/** Without Kafka nothing can reach a server from outside, so the services run here, as under `croupier start`. */
async function runOwnServices(
  stores: Stores,
  folder: string,
): Promise<{ bus: Bus; finish(deadlineMs: number): Promise<void> }> {
  const settings = new Settings(withKeptKeys(folder, withFileSettings(process.env), KEY_NAMES));
  const bus = await LocalBus.open(stores.of(LOCAL_BUS_HOST));
  const stops: Stop[] = [];
  for (const service of BACK_ENDS.filter(({ name }) => name !== 'auditor')) {
    stops.push(await startService(service, { settings, database: stores.of(service.name), bus }));
  }
  return {
    bus,
    // What a retry has set going is finished too. Anything left is kept for the server's next start.
    finish: async (deadlineMs) => {
      const timeUp = AbortSignal.timeout(Math.max(0, Math.ceil(deadlineMs - performance.now())));
      await bus.idle(timeUp).catch(() => undefined);
      for (const stop of stops) await stop();
      await bus.close();
    },
  };
}

/** A bus that the services hear: Kafka, or else one to services that are started for the purpose. */
export async function reachServices(all: readonly ShardStores[], dataDir?: string): ReturnType<typeof runOwnServices> {
  const [stores] = all;
  if (!stores) throw new Error('no shard was opened');
  const { settings } = stores;
  const folder = dataFolderOf(dataDir);
  if (meansEmbedded(settings, storeDirOf(settings, dataDir))) return runOwnServices(stores, folder);
  if (settings.has('KAFKA_BROKERS')) {
    const bus = await connectKafka(settings);
    return { bus, finish: () => bus.close() };
  }
  requireKafkaForShards(settings, [stores.shard, ...(await shardsIn(stores.of('wallet')))]);
  if (dataDir === undefined || !existsSync(join(folder, 'lock'))) {
    throw new UsageError(
      'KAFKA_BROKERS must be set, or --data-dir must be the folder of a server that runs without Kafka',
    );
  }
  claimDataFolder(folder);
  return runOwnServices(stores, folder);
}
