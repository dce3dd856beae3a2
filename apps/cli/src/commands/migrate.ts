import { KafkaBus, localBusSchema } from '@croupier/messaging';
import { type Settings, withFileSettings } from '@croupier/platform';
import { connectPostgres, type Database, migrate } from '@croupier/storage';
import { readSettings } from '../process.js';
import { BACK_ENDS } from '../services.js';

export async function migrateAll(): Promise<void> {
  const settings = readSettings(withFileSettings(process.env));
  await preparePostgres(settings);
  console.error(`The schemas${settings.has('KAFKA_BROKERS') ? ' and topics' : ''} are up to date.`);
}

/** On a connection of its own, with no limit on how long a statement may take. */
export async function preparePostgres(settings: Settings): Promise<void> {
  const database = connectPostgres(settings.get('DATABASE_URL'), 0);
  await prepare(database, settings).finally(() => database.close());
}

/** Brings the schemas up to date, and the topics or the table that stands in for them. */
export async function prepare(database: Database, settings: Settings): Promise<void> {
  for (const { schema } of BACK_ENDS) await migrate(database, schema);
  if (settings.has('KAFKA_BROKERS')) {
    await KafkaBus.createTopics(settings.get('KAFKA_BROKERS'), settings.get('CROUPIER_TOPIC_PARTITIONS'));
  } else {
    await migrate(database, localBusSchema);
  }
}
