/** Each schema says whose it is, so that a wrong setting cannot mix two shards' players, or sign one log as another. */
import { FIRST_SHARD } from '@croupier/contracts';
import { UsageError } from '@croupier/errors';
import type { Settings } from '@croupier/settings';
import type { Schema, Sql } from '@croupier/storage';

/** The schema with one more migration, so that it is made and marked in one transaction. */
export function markedAs(shard: number, { name, migrations }: Schema): Schema {
  const statements = [
    `CREATE TABLE ${name}.shard (number integer PRIMARY KEY)`,
    `INSERT INTO ${name}.shard VALUES (${shard})`,
  ];
  return { name, migrations: [...migrations, { name: 'RecordShard1799069000000', statements }] };
}

/** A schema that has not been made yet passes. */
export async function requireShard(sql: Sql, { name }: Schema, shard: number): Promise<void> {
  const owner = await ownerOf(sql, name);
  if (owner === undefined || owner === shard) return;
  throw new UsageError(
    `the schema "${name}" belongs to shard ${owner}, but its database was given for shard ${shard}. ` +
      "Each shard needs a database of its own: check CROUPIER_SHARD and the database's URL",
  );
}

export function requireKafkaForShards(settings: Settings, shards: readonly number[]): void {
  const other = shards.find((shard) => shard !== FIRST_SHARD);
  if (other === undefined || settings.has('KAFKA_BROKERS')) return;
  throw new UsageError(`KAFKA_BROKERS must be set: shard ${other} and shard 1 reach each other only through Kafka`);
}

/** A schema that an earlier release made has no record, and is the first shard's. */
async function ownerOf(sql: Sql, schema: string): Promise<number | undefined> {
  const tables = await sql.query<{ name: string }>(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = $1 AND tablename IN ('shard', 'migrations')`,
    [schema],
  );
  if (!tables.some(({ name }) => name === 'shard')) return tables.length > 0 ? FIRST_SHARD : undefined;
  return (await sql.query<{ number: number }>(`SELECT number FROM ${schema}.shard`))[0]?.number;
}
