import { messageOf, type Stop, TransientError, UsageError } from '@croupier/platform';
import { randomInt, randomUUID } from 'node:crypto';
import { type BatchHandler, Bus, type Outgoing, type ReplyHandler } from '../bus.js';
import { Coalescer } from '../coalescer.js';
import { REPLIES, type Topic } from '../topics.js';
import { batchAcrossPartitions } from './batch-consumer.js';
import {
  type Admin,
  createClient,
  createProducer,
  type Kafka,
  onlyPartition,
  type Producer,
  withAdmin,
} from './client.js';
import { lagOf } from './lag.js';
import { keepConsuming } from './lasting-consumer.js';
import { Pulse } from './pulse.js';
import type { KafkaSecurity } from './security.js';
import { createTopics, requireTopics } from './topic-setup.js';

const ALL_REPLICAS = -1;
/** All of a request may go to one partition as one record batch, and a broker takes 1 MB by default. */
const MAX_REQUEST_BYTES = 512 * 1024;
const RECORD_OVERHEAD_BYTES = 32;

export class KafkaBus extends Bus {
  readonly #publishing = new Coalescer<Outgoing>((messages) => this.#produce(messages));
  readonly #pulses = new Set<Pulse>();
  #admin?: Admin;

  private constructor(
    private readonly kafka: Kafka,
    private readonly producer: Producer,
  ) {
    super();
  }

  static async createTopics(brokers: string[], partitions: number, security: KafkaSecurity = {}): Promise<void> {
    await withAdmin(createClient(brokers, security), (admin) => createTopics(admin, partitions)).catch(failTransiently);
  }

  static async connect(brokers: string[], security: KafkaSecurity = {}): Promise<KafkaBus> {
    const kafka = createClient(brokers, security);
    await withAdmin(kafka, requireTopics).catch(failTransiently);
    const producer = createProducer(kafka);
    await producer.connect().catch(failTransiently);
    return new KafkaBus(kafka, producer);
  }

  publish(messages: readonly Outgoing[]): Promise<void> {
    return this.#publishing.add(messages);
  }

  async subscribe({ name: topic }: Topic, handle: BatchHandler): Promise<Stop> {
    const pulse = new Pulse();
    const stop = await keepConsuming(this.kafka, {
      config: { groupId: topic },
      topic,
      fromBeginning: true,
      attach: (consumer, fail) => {
        pulse.follow(consumer, fail);
        return batchAcrossPartitions(consumer, topic, handle);
      },
    });
    this.#pulses.add(pulse);
    return () => {
      this.#pulses.delete(pulse);
      return stop();
    };
  }

  isConsuming(): boolean {
    return [...this.#pulses].every(({ isAlive }) => isAlive);
  }

  async lag({ name: topic }: Topic): Promise<number> {
    this.#admin ??= this.kafka.admin();
    await this.#admin.connect();
    return lagOf(this.#admin, topic, topic);
  }

  /** Each listener reads one partition, picked at random, so gateways share the replies without coordinating. */
  async listenForReplies(handle: ReplyHandler): Promise<{ partition: number; stop: Stop }> {
    const topic = REPLIES.name;
    const { topics } = await withAdmin(this.kafka, (admin) => admin.fetchTopicMetadata({ topics: [topic] }));
    const partition = randomInt(topics[0]?.partitions.length ?? 1);
    const stop = await keepConsuming(this.kafka, {
      config: { groupId: `${topic}.${randomUUID()}`, partitionAssigners: [onlyPartition(topic, partition)] },
      topic,
      fromBeginning: false,
      attach: () => ({
        run: {
          eachBatch: ({ batch }) => {
            for (const { key, value } of batch.messages) handle(String(key), String(value));
            return Promise.resolve();
          },
        },
      }),
    });
    return { partition, stop };
  }

  async close(): Promise<void> {
    await this.#publishing.drained();
    await Promise.all([this.producer.disconnect(), this.#admin?.disconnect()]);
  }

  async #produce(messages: Outgoing[]): Promise<void> {
    for (const request of inRequests(messages)) {
      const topicMessages = [...request].map(([topic, ofTopic]) => ({ topic, messages: ofTopic }));
      await this.producer.sendBatch({ acks: ALL_REPLICAS, topicMessages }).catch(failTransiently);
    }
  }
}

function* inRequests(messages: Outgoing[]): Generator<Map<string, Outgoing[]>> {
  let request = new Map<string, Outgoing[]>();
  let bytes = 0;
  for (const message of messages) {
    const headers = message.headers ? JSON.stringify(message.headers) : '';
    const size = Buffer.byteLength(message.key + headers) + Buffer.byteLength(message.value) + RECORD_OVERHEAD_BYTES;
    if (bytes > 0 && bytes + size > MAX_REQUEST_BYTES) {
      yield request;
      [request, bytes] = [new Map<string, Outgoing[]>(), 0];
    }
    const ofTopic = request.get(message.topic.name) ?? [];
    ofTopic.push(message);
    request.set(message.topic.name, ofTopic);
    bytes += size;
  }
  if (bytes > 0) yield request;
}

function failTransiently(error: unknown): never {
  throw error instanceof UsageError ? error : new TransientError(`Kafka: ${messageOf(error)}`);
}
