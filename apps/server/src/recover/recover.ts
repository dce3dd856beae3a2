import { markLostWrites } from '@croupier/auditor';
import { FIRST_SHARD } from '@croupier/contracts';
import { UsageError } from '@croupier/errors';
import { type Bus, KafkaBus, kafkaConfigOf, KafkaRecovery } from '@croupier/messaging';
import { nameForShard, Settings, withFileSettings, withKeptKeys } from '@croupier/settings';
import { shardsIn } from '@croupier/wallet';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from '../process.js';
import { requireKafkaForShards } from '../stores/shard-record.js';
import { choiceOf, dataFolderOf, meansEmbedded, storeDirOf, withStores } from '../stores/with-stores.js';
import { discardLocalMessages } from './discard-local-messages.js';
import { type RecoveryServices, withRecoveryServices } from './recovery-services.js';
import { type Retired, retireSecrets } from './retire-secrets.js';
import { requireNewFile, rollBackFeeds } from './roll-back-feeds.js';

export interface RecoveryPlan {
  reason: string;
  /** A new file, for the ledger entries that Kafka has and the wallet has lost. */
  lost?: string;
  dataDir?: string;
  /** The one that was restored, if not all were. The others may be running. */
  shard?: number;
}

export type Recovered = Retired & { lostEntries: number | null };

/** Every check comes before the first change, and a run that is cut short can be run again. */
export async function recoverFromRestore(plan: RecoveryPlan): Promise<Recovered> {
  const settings = settingsWithKeys(plan.dataDir);
  if (!settings.has('KAFKA_BROKERS')) return recoverWithoutKafka(settings, plan);
  if (meansEmbedded(settings, storeDirOf(settings, plan.dataDir))) {
    throw new UsageError('KAFKA_BROKERS is set, but the store is an embedded one, which never uses Kafka');
  }
  const file = await requireNewFile(plan.lost);
  const bus = await KafkaBus.connect(kafkaConfigOf(settings));
  return recoverWithKafka(settings, bus, { ...plan, file }).finally(() => bus.close());
}

async function recoverWithoutKafka(
  settings: Settings,
  { dataDir, lost, reason, shard }: RecoveryPlan,
): Promise<Recovered> {
  if (lost !== undefined)
    throw new UsageError('--lost needs KAFKA_BROKERS: the lost entries are read from the ledger topic');
  return withStores(settings, choiceOf(storeDirOf(settings, dataDir), shard), async (all) => {
    for (const stores of all) requireKafkaForShards(settings, [stores.shard, ...(await shardsIn(stores.of('wallet')))]);
    return withRecoveryServices(all, { restored: [FIRST_SHARD] }, async (services) => {
      for (const stores of all) await discardLocalMessages(stores, dataDir);
      return { ...(await startAfresh(services, reason)), lostEntries: null };
    });
  });
}

async function recoverWithKafka(
  settings: Settings,
  bus: Bus,
  { shard, file, reason }: RecoveryPlan & { file: string },
): Promise<Recovered> {
  // The topics say which shards there are: a restored database may have lost the newest.
  const deployed = await bus.shards();
  if (shard !== undefined && !deployed.includes(shard))
    throw new UsageError(`--shard: Kafka has no topics of shard ${shard}`);
  const restored = shard === undefined ? deployed : [shard];
  // The first shard takes back what the others have copied from it. Any other learns from the first who its players are.
  const shards = restored.includes(FIRST_SHARD) ? deployed : [FIRST_SHARD, ...restored];
  const missing = shards.find((each) => !settings.shards.includes(each));
  if (missing !== undefined) {
    throw new UsageError(
      `${nameForShard(missing, 'DATABASE_URL')} must be set: this recovery reads shard ${missing} too`,
    );
  }
  const kafka = new KafkaRecovery(kafkaConfigOf(settings), {
    shards: restored,
    isWhole: restored.length === deployed.length,
  });
  return withStores(settings, { shards }, (all) =>
    withRecoveryServices(all, { restored, kafka: bus }, async (services) => {
      await kafka.requireStopped();
      const first = services.restored.find(({ stores }) => stores.shard === FIRST_SHARD);
      for (const other of all.slice(1)) await first?.wallet.adoptFrom(other.of('wallet'), other.shard);
      const lostEntries = await rollBackFeeds({ kafka, bus, services }, { file, reason });
      await kafka.discard();
      return { ...(await startAfresh(services, reason)), lostEntries };
    }),
  );
}

async function startAfresh(services: RecoveryServices, reason: string): Promise<Retired> {
  const first = [...services.restored, ...services.running].find(({ stores }) => stores.shard === FIRST_SHARD);
  for (const { stores } of services.restored) {
    await markLostWrites(stores.of('auditor'));
    await first?.deliver(await first.wallet.noteRestore(stores.shard, reason));
  }
  return retireSecrets(services, reason);
}

/** Without a key file no key is made: seeds sealed under a new one would be of no use to the services. */
function settingsWithKeys(dataDir: string | undefined): Settings {
  const [environment, folder] = [withFileSettings(process.env), dataFolderOf(dataDir)];
  const given = readSettings(environment);
  if (!existsSync(join(folder, 'keys.json'))) return given;
  return new Settings(withKeptKeys(folder, environment, ['CROUPIER_SEED_KEY', 'CROUPIER_ENTROPY_KEY']));
}
