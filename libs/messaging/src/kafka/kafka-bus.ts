import { FIRST_SHARD, MAX_SHARDS } from '@croupier/contracts';
import type { Stop } from '@croupier/time';
import { type BatchHandler, Bus, type Outgoing, type ReplyHandler } from '../bus.js';
import { isPublic, namerFor, queriesOf, REPLIES, type Topic, type TopicNamer } from '../topics.js';
import { batchAcrossPartitions } from './batch-consumer.js';
import { type Admin, createClient, type Kafka, withAdmin } from './client.js';
import { failTransiently } from './errors.js';
import { lagOf, offsetsOf } from './offsets.js';
import { OtherShardsTopics } from './other-shards.js';
import { keepConsuming } from './restarting-consumer.js';
import { Heartbeat } from './heartbeat.js';
import { RecordDensity } from './records.js';
import { listenForReplies } from './reply-listener.js';
import type { KafkaConfig } from './config.js';
import { Sender } from './sender.js';
import { createTopics, requireTopics, topicExists } from './topic-setup.js';

const SETUP_TIMEOUT_MS = 30_000;
const GZIP_FROM_BYTES = 2_048;

type Route = 'requests' | 'replies' | 'feeds';

function routeOf(topic: Topic): Route {
  if (isPublic(topic)) return 'feeds';
  return topic.name === REPLIES.name ? 'replies' : 'requests';
}

export class KafkaBus extends Bus {
  /** Apart, so that neither a large reply nor trouble with a public feed holds up a bet on its way. */
  readonly #senders: Record<Route, Sender>;
  readonly #heartbeats = new Set<Heartbeat>();
  readonly #densities = new Map<string, RecordDensity>();
  readonly #others: OtherShardsTopics;
  #admin?: Admin;

  private constructor(
    private readonly kafka: Kafka,
    private readonly nameOf: TopicNamer,
    private readonly shard: number,
  ) {
    super();
    this.#others = new OtherShardsTopics(kafka);
    this.#senders = {
      // Requests are spread thinly over partitions, where gzip would cost more time than it saves.
      requests: new Sender(kafka, nameOf, Infinity),
      replies: new Sender(kafka, nameOf, GZIP_FROM_BYTES),
      feeds: new Sender(kafka, nameOf, GZIP_FROM_BYTES),
    };
  }

  static async createTopics(config: KafkaConfig, partitions: number): Promise<void> {
    const kafka = createClient(config, SETUP_TIMEOUT_MS);
    await withAdmin(kafka, (admin) => createTopics(admin, partitions, namerFor(config))).catch(failTransiently);
  }

  static async connect(config: KafkaConfig): Promise<KafkaBus> {
    const kafka = createClient(config);
    await withAdmin(kafka, (admin) => requireTopics(admin, namerFor(config))).catch(failTransiently);
    return new KafkaBus(kafka, namerFor(config), config.shard ?? FIRST_SHARD);
  }

  async publish(messages: readonly Outgoing[]): Promise<void> {
    const unsure = messages.filter(
      ({ topic }) => (topic.shard ?? this.shard) !== this.shard && !this.#others.isFound(this.nameOf(topic)),
    );
    if (unsure.length > 0) await Promise.all(unsure.map(({ topic }) => this.#others.find(this.nameOf(topic))));
    const byRoute: Partial<Record<Route, Outgoing[]>> = {};
    for (const message of messages) (byRoute[routeOf(message.topic)] ??= []).push(message);
    try {
      await Promise.all(Object.entries(byRoute).map(([route, own]) => this.#senders[route as Route].send(own)));
    } catch (error) {
      this.#others.forget();
      throw error;
    }
  }

  async subscribe(topic: Topic, handle: BatchHandler): Promise<Stop> {
    const name = this.nameOf(topic);
    const [heartbeat, density] = [new Heartbeat(), new RecordDensity()];
    this.#densities.set(topic.name, density);
    const stop = await keepConsuming(this.kafka, {
      config: { groupId: name },
      topic: name,
      fromBeginning: true,
      attach: (consumer, fail) => {
        heartbeat.follow(consumer, fail);
        return batchAcrossPartitions({ kafka: this.kafka, topic, name, handle, density }, consumer, fail);
      },
    });
    this.#heartbeats.add(heartbeat);
    return () => {
      this.#heartbeats.delete(heartbeat);
      return stop();
    };
  }

  override shards(): Promise<number[]> {
    return withAdmin(this.kafka, async (admin) => {
      const found = [FIRST_SHARD];
      for (let shard = FIRST_SHARD + 1; shard <= MAX_SHARDS; shard++) {
        if (!(await topicExists(admin, this.nameOf(queriesOf('wallet', shard))))) break;
        found.push(shard);
      }
      return found;
    }).catch(failTransiently);
  }

  isConsuming(): boolean {
    return [...this.#heartbeats].every(({ isAlive }) => isAlive);
  }

  /** It is asked of the broker, because a consumer that is stuck no longer learns how far behind it is. */
  async lag(topic: Topic): Promise<number> {
    this.#admin ??= this.kafka.admin();
    const admin = this.#admin;
    try {
      await admin.connect();
      const offsets = await offsetsOf(admin, this.nameOf(topic));
      const records = offsets.reduce((lag, partition) => lag + lagOf(partition), 0);
      return this.#densities.get(topic.name)?.messagesIn(records) ?? records;
    } catch (error) {
      // It would go on asking for a topic that is gone, or of a broker that is.
      if (this.#admin === admin) this.#admin = undefined;
      admin.disconnect().catch(() => undefined);
      throw error;
    }
  }

  listenForReplies(handle: ReplyHandler): Promise<{ partition: number; stop: Stop }> {
    return listenForReplies(this.kafka, this.nameOf(REPLIES), handle).catch(failTransiently);
  }

  async close(): Promise<void> {
    await Promise.all([...Object.values(this.#senders).map((sender) => sender.close()), this.#admin?.disconnect()]);
  }
}
