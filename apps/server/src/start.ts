import { readWitnesses } from '@croupier/auditor';
import { FIRST_SHARD } from '@croupier/contracts';
import { claimDataFolder } from '@croupier/disk/data-folder';
import { UsageError } from '@croupier/errors';
import { LocalBus } from '@croupier/messaging/local-bus';
import { startService } from '@croupier/messaging/service';
import { KEY_NAMES, Settings, withFileSettings, withKeptKeys } from '@croupier/settings';
import { collectProcessMetrics } from '@croupier/telemetry';
import type { Stop } from '@croupier/time';
import { shardsIn } from '@croupier/wallet';
import { resolve } from 'node:path';
import { recordBuilds } from './builds/record-builds.js';
import { makeDemoChains } from './demo/demo-chains.js';
import { startGatewayThread } from './gateway-thread/gateway-thread.js';
import { connectKafka } from './kafka.js';
import { openCatalogue } from './open-catalogue.js';
import { type Address, listeningOn, readSettings, stopOnSignal } from './process.js';
import { BACK_ENDS } from './services.js';
import { followClockOf } from './stores/database-clock.js';
import { prepare, preparePostgres } from './stores/migrate.js';
import { requireKafkaForShards } from './stores/shard-record.js';
import { embeddedStores, LOCAL_BUS_HOST, postgresStores, usesPostgres } from './stores/stores.js';

export interface StartOptions extends Address {
  dataDir: string;
  demo?: true;
}

export interface Started {
  readonly url: string;
  /** Of the embedded store, if that is in use. */
  readonly folder?: string;
  readonly settings: Settings;
  /** The settings without the keys that the data folder keeps. */
  readonly given: Settings;
  readonly demoTables: readonly string[];
}

/** Runs every service in this process, until a signal stops it. */
export async function startServer({ dataDir, demo, ...address }: StartOptions): Promise<Started> {
  // Read once before the data folder is touched, so that a bad setting leaves nothing behind.
  const environment = withFileSettings(process.env);
  const given = readSettings(environment);
  if (given.has('KAFKA_BROKERS') && !usesPostgres(given)) {
    throw new UsageError('DATABASE_URL must be set with KAFKA_BROKERS: the embedded store cannot be shared');
  }
  const shard = given.get('CROUPIER_SHARD');
  requireKafkaForShards(given, [shard]);
  const catalogue = await openCatalogue(given);
  await readWitnesses(given);
  const folder = resolve(dataDir);
  claimDataFolder(folder);
  const withKeys = withKeptKeys(folder, environment, KEY_NAMES);
  const settings = new Settings(withKeys);
  collectProcessMetrics(shard);

  const embedded = !usesPostgres(settings);
  const stores = embedded ? await embeddedStores(folder) : postgresStores(settings);
  await (embedded ? prepare(stores, settings) : preparePostgres(settings));
  requireKafkaForShards(settings, await shardsIn(stores.of('wallet')));
  const stopClock = await followClockOf(stores.of('wallet'), settings);
  const demoTables = demo && shard === FIRST_SHARD ? await makeDemoChains(stores.of('seed-service'), settings) : [];
  const bus = settings.has('KAFKA_BROKERS')
    ? await connectKafka(settings)
    : await LocalBus.open(stores.of(LOCAL_BUS_HOST));
  const services = await Promise.all(
    BACK_ENDS.map((service) => startService(service, { settings, database: stores.of(service.name), bus })),
  );
  // The embedded store is too slow for a thread to be of help, and Kafka's users can run the gateway apart.
  const gateway =
    embedded || settings.has('KAFKA_BROKERS')
      ? await listeningOn(
          address,
          (await import('@croupier/gateway')).startGateway(
            { settings: settings.forGateway(), bus, catalogue, demo },
            address,
          ),
        )
      : await startGatewayThread(bus, { environment: withKeys, address, demo });
  const parts: Stop[] = [() => stores.close(), stopClock, () => bus.close(), ...services, gateway.stop];
  stopOnSignal([...parts, recordBuilds(stores)], settings);

  return { url: gateway.url, folder: embedded ? folder : undefined, settings, given, demoTables };
}
