import { prepareShards, readSettings } from '@croupier/server';

export interface MigrateOptions {
  shard?: number;
}

export async function migrateAll({ shard }: MigrateOptions): Promise<void> {
  const settings = readSettings();
  const shards = await prepareShards(settings, shard);
  const whose = shards.join() === '1' ? '' : ` of ${shards.length > 1 ? 'shards' : 'shard'} ${shards.join(', ')}`;
  console.error(`The schemas${settings.has('KAFKA_BROKERS') ? ' and topics' : ''}${whose} are up to date.`);
}
