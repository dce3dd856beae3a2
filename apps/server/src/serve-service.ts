import { Requester } from '@croupier/messaging';
import { eventStoreOf, openService } from '@croupier/messaging/service';
import { Settings, withFileSettings } from '@croupier/settings';
import { recordStart } from '@croupier/storage';
import { collectProcessMetrics, log } from '@croupier/telemetry';
import { recordBuild, recordBuildInWallet } from './builds/record-build.js';
import { connectKafka } from './kafka.js';
import { serveProbes } from './probes.js';
import { type Address, listeningOn, settingsWith, stopOnSignal } from './process.js';
import { BACK_ENDS } from './services.js';
import { followClockOf } from './stores/database-clock.js';
import { requireShard } from './stores/shard-record.js';
import { connectDatabaseOf, databaseSettingOf } from './stores/stores.js';

export async function serveService(name: string, address: Address): Promise<void> {
  const service = BACK_ENDS.find((known) => known.name === name);
  if (!service) throw new Error(`${name} is no service`);
  const url = databaseSettingOf(new Settings(withFileSettings(process.env)), service.name);
  const settings = settingsWith([url, 'KAFKA_BROKERS', ...service.keys], service.optionalKeys);
  const shard = settings.get('CROUPIER_SHARD');
  collectProcessMetrics(shard);
  const database = connectDatabaseOf(settings, service.name);
  let isConsuming = () => false;
  const isReady = async () => isConsuming() && database.requireReady().then(() => true);
  const stopProbes = await listeningOn(address, serveProbes(address, isReady));
  await requireShard(database, service.schema, shard);
  const bus = await connectKafka(settings);
  const stopClock = await followClockOf(database, settings);
  const app = await openService(service, { settings, database, bus });
  const store = eventStoreOf(service);
  const stopRecording = store
    ? recordBuild((build) => recordStart(database, store, { service: service.name, build }))
    : recordBuildInWallet(app.get(Requester), 'auditor');
  isConsuming = () => bus.isConsuming();
  const drain = () => {
    isConsuming = () => false;
    return app.close();
  };
  stopOnSignal([stopProbes, () => database.close(), stopClock, () => bus.close(), drain, stopRecording], settings);
  log.info({ service: name, shard, ...address }, 'ready');
}
