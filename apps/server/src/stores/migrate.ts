import { KafkaBus, kafkaConfigOf } from '@croupier/messaging';
import { localBusSchema } from '@croupier/messaging/local-bus';
import type { Settings } from '@croupier/settings';
import { migrate } from '@croupier/storage';
import { BACK_ENDS } from '../services.js';
import { markedAs, requireKafkaForShards, requireShard } from './shard-record.js';
import { requireAllOf } from './shards.js';
import { LOCAL_BUS_HOST, postgresStores, type Stores } from './stores.js';

/** One shard, or else all that the deployment has. Gives their numbers. */
export async function prepareShards(settings: Settings, only?: number): Promise<number[]> {
  const shards = only === undefined ? settings.shards : [only];
  const all = shards.map((shard) => settings.ofShard(shard));
  requireKafkaForShards(settings, shards);
  for (const own of all) await preparePostgres(own);
  // Only now, since an earlier release's schema cannot say which shards there are.
  for (const own of only === undefined ? all : []) {
    const stores = postgresStores(own);
    await requireAllOf(stores, shards).finally(() => stores.close());
  }
  return shards;
}

/** On connections of its own, with no limit on how long a statement may take. */
export async function preparePostgres(settings: Settings): Promise<void> {
  const stores = postgresStores(settings, 0);
  await prepare(stores, settings).finally(() => stores.close());
}

/** Brings the schemas up to date, and the topics or the table that stands in for them. */
export async function prepare(stores: Stores, settings: Settings): Promise<void> {
  const shard = settings.get('CROUPIER_SHARD');
  for (const { name, schema } of BACK_ENDS) await requireShard(stores.of(name), schema, shard);
  for (const { name, schema } of BACK_ENDS) {
    await migrate(stores.of(name), markedAs(shard, schema));
    // Another shard may have been migrating the same database.
    await requireShard(stores.of(name), schema, shard);
  }
  if (settings.has('KAFKA_BROKERS')) {
    await KafkaBus.createTopics(kafkaConfigOf(settings), settings.get('CROUPIER_TOPIC_PARTITIONS'));
  } else {
    await migrate(stores.of(LOCAL_BUS_HOST), localBusSchema);
  }
}
