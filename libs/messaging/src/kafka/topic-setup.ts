import { TransientError, UsageError } from '@croupier/platform';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Topic, TOPICS } from '../topics.js';
import type { Admin } from './client.js';

export const MAX_MESSAGE_BYTES = 1024 * 1024;
const MAX_REPLICAS = 3;
const HOUR_MS = 3_600_000;
const LEADER_POLL_MS = 100;
const MAX_LEADER_POLLS = 300;

/** Creates the topics that are missing, and leaves the others as their operator has set them. */
export async function createTopics(admin: Admin, numPartitions: number): Promise<void> {
  const missing = await missingTopics(admin);
  const replicationFactor = await replicasFor(
    admin,
    TOPICS.filter((topic) => !missing.includes(topic)),
  );
  const topics = missing.map(({ name, durable, keptDays = 3 }) => ({
    topic: name,
    numPartitions,
    replicationFactor,
    configEntries: [
      { name: 'min.insync.replicas', value: String(Math.min(2, replicationFactor)) },
      // Whatever the brokers' defaults are: kafkajs cannot read LZ4, Snappy or ZSTD, and would stop at such a batch.
      { name: 'compression.type', value: 'uncompressed' },
      { name: 'max.message.bytes', value: String(MAX_MESSAGE_BYTES) },
      { name: 'retention.ms', value: String(durable ? keptDays * 24 * HOUR_MS : HOUR_MS) },
      { name: 'segment.ms', value: String(durable ? 6 * HOUR_MS : HOUR_MS) },
    ],
  }));
  // Its own wait gives up if the broker has not yet heard of the new topic, as is usual under KRaft.
  if (topics.length > 0) await admin.createTopics({ topics, waitForLeaders: false });
  for (let polls = 0; !(await allHaveLeaders(admin)); polls++) {
    if (polls === MAX_LEADER_POLLS) throw new TransientError('Kafka has not chosen leaders for the new topics');
    await sleep(LEADER_POLL_MS);
  }
}

/** Only the brokers that are up are listed, so a topic that is made again during an outage goes by the others. */
async function replicasFor(admin: Admin, existing: Topic[]): Promise<number> {
  const { brokers } = await admin.describeCluster();
  const others =
    existing.length > 0 ? await admin.fetchTopicMetadata({ topics: existing.map(({ name }) => name) }) : undefined;
  const factors = others?.topics.map(({ partitions }) => partitions[0]?.replicas.length ?? 0) ?? [];
  return Math.min(MAX_REPLICAS, Math.max(brokers.length, ...factors));
}

export async function requireTopics(admin: Admin): Promise<void> {
  const [missing] = await missingTopics(admin);
  if (missing) throw new UsageError(`the topic ${missing.name} does not exist: run "croupier migrate" first`);
}

async function missingTopics(admin: Admin): Promise<Topic[]> {
  const existing = await admin.listTopics();
  return TOPICS.filter(({ name }) => !existing.includes(name));
}

async function allHaveLeaders(admin: Admin): Promise<boolean> {
  if ((await missingTopics(admin)).length > 0) return false;
  // A leader is named in the metadata a moment before it serves the partition. Only asking it shows that it does.
  const offsets = await Promise.allSettled(TOPICS.map(({ name }) => admin.fetchTopicOffsets(name)));
  return offsets.every(({ status }) => status === 'fulfilled');
}
