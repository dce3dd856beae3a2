import { messageOf, TransientError, UsageError } from '@croupier/errors';
import { log } from '@croupier/telemetry';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Topic, type TopicNamer, TOPICS } from '../topics.js';
import { type Admin, BROKER_CONFIG } from './client.js';
import { errorTypeOf, MissingAcl, namingAcl, needing, rootCauseOf } from './errors.js';

export const MAX_MESSAGE_BYTES = 1024 * 1024;
const REPLICAS = 3;
const HOUR_MS = 3_600_000;
const LEADER_POLL_MS = 100;
const MAX_LEADER_POLLS = 300;
const OFFSETS_TOPIC = '__consumer_offsets';

/** Creates the topics that are missing, and leaves the others as their operator has set them. */
export async function createTopics(admin: Admin, partitions: number, nameOf: TopicNamer): Promise<void> {
  const missing = await missingTopics(admin, nameOf);
  if (missing.length === 0) return;
  const broker = await ignoreForeignTopics(admin, nameOf, missing);
  let replicas = REPLICAS;
  for (const topic of missing) {
    while (!(await createTopic(admin, topic, partitions, replicas)))
      replicas = await fewerReplicas(admin, replicas, broker);
  }
  if (replicas < REPLICAS)
    log.warn({ replicas }, 'Kafka has so few brokers that the new topics have fewer than 3 replicas');
  for (const topic of missing) await untilServed(admin, topic);
}

export async function requireTopics(admin: Admin, nameOf: TopicNamer): Promise<void> {
  const [missing] = await missingTopics(admin, nameOf);
  if (missing) throw new UsageError(`the topic ${missing.name} does not exist: run "croupier migrate" first`);
}

/**
 * Until an admin client has read some topic's offsets, many of its calls ask for the metadata of every topic, and
 * kafkajs fails them if anyone's partition has no leader. From then on it asks only about that topic. Gives the id of a
 * broker that is up, if it learns one.
 */
export async function ignoreForeignTopics(
  admin: Admin,
  nameOf: TopicNamer,
  missing: readonly Topic[] = [],
): Promise<number | undefined> {
  const ours = TOPICS.map(nameOf).filter((name) => missing.every((topic) => topic.name !== name));
  for (const name of [...ours, OFFSETS_TOPIC]) {
    const metadata = await admin.fetchTopicMetadata({ topics: [name] }).catch(() => undefined);
    if (!metadata) continue;
    await admin.fetchTopicOffsets(name);
    return metadata.topics[0]?.partitions[0]?.leader;
  }
  return undefined;
}

function settingsOf({ durable, keptDays = 3 }: Topic, replicas: number): Record<string, string | number> {
  return {
    'min.insync.replicas': Math.min(2, replicas),
    // The broker must keep our gzip: kafkajs cannot read LZ4, Snappy or ZSTD.
    'compression.type': 'producer',
    // Else the broker refuses a message whose sender's clock is over an hour ahead, and soon deletes one from behind.
    'message.timestamp.type': 'LogAppendTime',
    'max.message.bytes': MAX_MESSAGE_BYTES,
    'retention.ms': durable ? keptDays * 24 * HOUR_MS : HOUR_MS,
    // Hosted services have a floor for it.
    'segment.ms': 6 * HOUR_MS,
  };
}

/** False if the cluster has too few brokers. Kafka counts those that are down too. */
async function createTopic(admin: Admin, topic: Topic, numPartitions: number, replicas: number): Promise<boolean> {
  const configEntries = Object.entries(settingsOf(topic, replicas)).map(([name, value]) => ({
    name,
    value: `${value}`,
  }));
  const topics = [{ topic: topic.name, numPartitions, replicationFactor: replicas, configEntries }];
  try {
    // Its own wait gives up if the broker has not yet heard of the new topic, as is usual under KRaft.
    await admin.createTopics({ topics, waitForLeaders: false });
    return true;
  } catch (error) {
    const type = errorTypeOf(error);
    if (type === undefined) throw error;
    if (type === 'INVALID_REPLICATION_FACTOR') return false;
    if (type === 'TOPIC_AUTHORIZATION_FAILED') throw new MissingAcl(`Create on topic ${topic.name}`);
    const asked = configEntries.map(({ name, value }) => `${name}=${value}`).join(', ');
    throw new UsageError(
      `Kafka did not create ${topic.name}: ${messageOf(rootCauseOf(error))} (${type}). ` +
        `It was asked for ${numPartitions} partitions, ${replicas} replicas, ${asked}`,
    );
  }
}

/** A cluster that is meant to be small says so in the replicas of its own offsets. Any other is still starting. */
async function fewerReplicas(admin: Admin, refused: number, broker?: number): Promise<number> {
  const setting = 'offsets.topic.replication.factor';
  broker ??= (await admin.describeCluster()).brokers[0]?.nodeId;
  const resource = { type: BROKER_CONFIG, name: String(broker), configNames: [setting] };
  const { resources } = await admin
    .describeConfigs({ resources: [resource], includeSynonyms: false })
    .catch(needing({ CLUSTER: `DescribeConfigs on the cluster, which it needs with fewer than ${REPLICAS} brokers` }));
  const least = Number(resources[0]?.configEntries[0]?.configValue ?? REPLICAS);
  if (least < refused) return refused - 1;
  throw new UsageError(
    `Kafka has too few brokers for ${refused} replicas, and its ${setting} is ${least}: start the other brokers`,
  );
}

/** With their names on the broker. */
async function missingTopics(admin: Admin, nameOf: TopicNamer): Promise<Topic[]> {
  const missing = [];
  // One by one, since the answer to several would not say which is at fault.
  for (const topic of TOPICS.map((each) => ({ ...each, name: nameOf(each) }))) {
    if (!(await topicExists(admin, topic.name))) missing.push(topic);
  }
  return missing;
}

export async function topicExists(admin: Admin, name: string): Promise<boolean> {
  try {
    await admin.fetchTopicMetadata({ topics: [name] });
    return true;
  } catch (error) {
    const type = errorTypeOf(error);
    if (type === 'UNKNOWN_TOPIC_OR_PARTITION') return false;
    if (type === 'LEADER_NOT_AVAILABLE') return true;
    throw namingAcl(error, { TOPIC: `Describe on topic ${name}` });
  }
}

/** A leader is named in the metadata a moment before it serves the partition. Only asking it shows that it does. */
async function untilServed(admin: Admin, { name }: Topic): Promise<void> {
  for (let polls = 0; polls < MAX_LEADER_POLLS; polls++) {
    const [offsets] = await Promise.allSettled([admin.fetchTopicOffsets(name)]);
    if (offsets.status === 'fulfilled') return;
    await sleep(LEADER_POLL_MS);
  }
  throw new TransientError(`no broker leads the new topic ${name}`);
}
