import type { Outgoing } from '../bus.js';
import { isPublic, type Topic, type TopicNamer } from '../topics.js';
import {
  COMPRESSION,
  type Kafka,
  type KafkaProducer,
  PRODUCE_TIMEOUT_MS,
  type ProducerMessage,
  withAdmin,
} from './client.js';
import { partitionOf } from './partition.js';
import { pack } from './records.js';

const ALL_REPLICAS = -1;

/** What goes to one partition. */
interface Batch {
  readonly topic: Topic;
  readonly partition: number;
  readonly messages: Outgoing[];
}

/**
 * Makes one attempt to send messages, with acks=all. kafkajs's own retry is off, since it loses a partition whose leader
 * moves to a broker that has already answered. Its idempotence is off too: it can give two messages one sequence number.
 */
export class Producer {
  readonly #producer: KafkaProducer;
  /** By topic. They are asked for once, and then follow what kafkajs shows its partitioner. */
  readonly #partitionCounts = new Map<string, number>();
  #connecting?: Promise<void>;

  constructor(
    private readonly kafka: Kafka,
    private readonly nameOf: TopicNamer,
    private readonly gzipFromBytes: number,
  ) {
    this.#producer = kafka.producer({
      allowAutoTopicCreation: false,
      retry: { retries: 0 },
      createPartitioner:
        () =>
        ({ topic, partitionMetadata, message }) => {
          this.#partitionCounts.set(topic, partitionMetadata.length);
          return message.partition ?? 0;
        },
    });
  }

  /**
   * Gives the messages that no broker has acknowledged: kafkajs passes over a partition that it has not heard of.
   * A reply to one that the topic surely lacks is dropped, since nobody listens there.
   */
  async send(messages: readonly Outgoing[]): Promise<Outgoing[]> {
    await (this.#connecting ??= this.#producer.connect());
    const newTopics = await this.#countPartitions(messages);
    const batches = this.#inBatches(messages).filter(
      ({ topic, partition }) => !newTopics.includes(this.nameOf(topic)) || partition < this.#partitionsOf(topic),
    );
    const bytes = messages.reduce((sum, { value }) => sum + value.length, 0);
    const acknowledged = await this.#producer.sendBatch({
      acks: ALL_REPLICAS,
      timeout: PRODUCE_TIMEOUT_MS,
      compression: bytes >= this.gzipFromBytes * batches.length ? COMPRESSION.GZIP : COMPRESSION.None,
      topicMessages: batches.map((batch) => ({ topic: this.nameOf(batch.topic), messages: this.#recordsOf(batch) })),
    });
    const done = new Set(acknowledged.map(({ topicName, partition }) => `${topicName} ${partition}`));
    return batches.flatMap((each) => (done.has(`${this.nameOf(each.topic)} ${each.partition}`) ? [] : each.messages));
  }

  close(): Promise<void> {
    return this.#producer.disconnect();
  }

  /** Gives the topics that it had to ask about. */
  async #countPartitions(messages: readonly Outgoing[]): Promise<string[]> {
    const names = new Set(messages.map(({ topic }) => this.nameOf(topic)));
    const topics = [...names].filter((name) => !this.#partitionCounts.has(name));
    if (topics.length === 0) return topics;
    const metadata = await withAdmin(this.kafka, (admin) => admin.fetchTopicMetadata({ topics }));
    for (const { name, partitions } of metadata.topics) this.#partitionCounts.set(name, partitions.length);
    return topics;
  }

  #inBatches(messages: readonly Outgoing[]): Batch[] {
    const byTopic = new Map<string, { count: number; batches: Batch[] }>();
    for (const message of messages) {
      const { topic, key } = message;
      const name = this.nameOf(topic);
      let own = byTopic.get(name);
      if (!own) byTopic.set(name, (own = { count: this.#partitionsOf(topic), batches: [] }));
      const partition = message.partition ?? partitionOf(key, own.count);
      (own.batches[partition] ??= { topic, partition, messages: [] }).messages.push(message);
    }
    return [...byTopic.values()].flatMap(({ batches }) => Object.values(batches));
  }

  /** Others read the public topics, so there each message is a record, and a CloudEvent whose source is the topic. */
  #recordsOf({ topic, partition, messages }: Batch): ProducerMessage[] {
    if (!isPublic(topic)) return pack(messages).map((record) => ({ ...record, partition }));
    const source = `/croupier/topics/${this.nameOf(topic)}`;
    return messages.map(({ key, value, headers }) => ({
      key,
      value,
      partition,
      headers: { ...headers, ce_source: source },
    }));
  }

  #partitionsOf(topic: Topic): number {
    const count = this.#partitionCounts.get(this.nameOf(topic));
    if (!count) throw new Error(`the partitions of ${this.nameOf(topic)} are not known`);
    return count;
  }
}
