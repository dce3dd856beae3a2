import { UsageError } from '@croupier/errors';
import { randomUUID } from 'node:crypto';
import { inboxOf, isPublic, kafkaNameOf, namerFor, REPLIES, type Topic, TOPICS } from '../topics.js';
import { createClient, type Kafka, onCrash, withAdmin } from './client.js';
import { failTransiently, namingAcl, needing } from './errors.js';
import type { KafkaConfig } from './config.js';
import { ignoreForeignTopics, requireTopics } from './topic-setup.js';

/** What Kafka still holds after the database has been restored to an earlier time. */
export class KafkaRecovery {
  readonly #kafka: Kafka;
  readonly #prefix?: string;

  /** `isWhole` says that the deployment has no other shards than these, so that nothing of it is to be running. */
  constructor(
    config: KafkaConfig,
    private readonly scope: { readonly shards: readonly number[]; readonly isWhole: boolean },
  ) {
    this.#kafka = createClient(config);
    this.#prefix = config.prefix;
  }

  /** A service's group is named after its topic, and a gateway's begins with that of the replies. */
  async requireStopped(): Promise<void> {
    const { shards, isWhole } = this.scope;
    const [namers, topics] = [shards.map((shard) => namerFor({ prefix: this.#prefix, shard })), this.#ownTopics()];
    const isOurs = (id: string) =>
      topics.includes(id) || (isWhole && id.startsWith(`${kafkaNameOf(REPLIES, this.#prefix)}.`));
    const busy = await withAdmin(this.#kafka, async (admin) => {
      for (const nameOf of namers) await requireTopics(admin, nameOf);
      await ignoreForeignTopics(admin, namerFor({ prefix: this.#prefix }));
      // The list leaves out what this user may not describe. To ask for a service's group by name is then refused.
      const listed = (await admin.listGroups()).groups.map(({ groupId }) => groupId).filter(isOurs);
      const { groups } = await admin
        .describeGroups([...new Set([...namers.map((nameOf) => nameOf(inboxOf('wallet'))), ...listed])])
        .catch(needing({ GROUP: `Describe on the groups that begin with ${this.#prefix}.` }));
      return groups.find(({ members }) => members.length > 0);
    }).catch(failTransiently);
    if (!busy) return;
    const what = isWhole ? 'every service and gateway' : `every service of shard ${shards.join(', ')}`;
    throw new UsageError(
      `the Kafka group ${busy.groupId} has a member: stop ${what}. One that was killed leaves within seconds`,
    );
  }

  /** Hands over, one batch at a time, the topic's messages that were published from `since` on. */
  async read(of: Topic, since: Date, take: (values: string[]) => Promise<void>): Promise<void> {
    const topic = kafkaNameOf(of, this.#prefix);
    const unread = await this.#rangesOf(topic, since).catch(failTransiently);
    if (unread.size === 0) return;
    const groupId = `${topic}.${randomUUID()}`;
    const consumer = this.#kafka.consumer({ groupId, maxWaitTimeInMs: 100 });
    const finished = new Promise<Error | undefined>((resolve) => {
      onCrash(consumer, resolve);
      consumer.on(consumer.events.END_BATCH_PROCESS, () => void (unread.size === 0 && resolve(undefined)));
    });
    consumer.on(consumer.events.GROUP_JOIN, () => {
      for (const [partition, { from }] of unread) consumer.seek({ topic, partition, offset: String(from) });
    });
    try {
      await consumer.connect();
      await consumer.subscribe({ topics: [topic], fromBeginning: true });
      await consumer.run({
        autoCommit: false,
        eachBatch: async ({ batch }) => {
          const range = unread.get(batch.partition);
          if (!range) return;
          // After a rejoin, a batch that was under way comes again.
          const fresh = batch.messages.filter(({ offset }) => BigInt(offset) >= range.from);
          await take(fresh.map(({ value }) => value?.toString() ?? ''));
          if (fresh.length > 0) range.from = BigInt(batch.lastOffset()) + 1n;
          if (range.from >= range.to) unread.delete(batch.partition);
        },
      });
      const crash = await finished;
      if (crash) throw crash;
    } catch (error) {
      failTransiently(namingAcl(error, { TOPIC: `Read on topic ${topic}`, GROUP: `Read on group ${groupId}` }));
    } finally {
      await consumer.disconnect();
    }
  }

  /**
   * Deletes the services' messages, and not their topics: those keep their operator's settings, and their offsets go on
   * from where they were, so no group's position can come to mean another message. The feeds' records stay for their readers.
   */
  async discard(): Promise<void> {
    await withAdmin(this.#kafka, async (admin) => {
      for (const topic of this.#ownTopics()) {
        const held = (await admin.fetchTopicOffsets(topic)).filter(({ low, high }) => low !== high);
        const partitions = held.map(({ partition, high }) => ({ partition, offset: high }));
        if (partitions.length > 0)
          await admin.deleteTopicRecords({ topic, partitions }).catch(needing({ TOPIC: `Delete on topic ${topic}` }));
      }
    }).catch(failTransiently);
  }

  /** The replies are everyone's, so they are left alone while another shard runs. */
  #ownTopics(): string[] {
    const own = TOPICS.filter((topic) => !isPublic(topic) && (this.scope.isWhole || !topic.isShared));
    return [
      ...new Set(this.scope.shards.flatMap((shard) => own.map((topic) => kafkaNameOf(topic, this.#prefix, shard)))),
    ];
  }

  /** By partition, for those that have such messages. */
  #rangesOf(topic: string, since: Date): Promise<Map<number, { from: bigint; to: bigint }>> {
    return withAdmin(this.#kafka, async (admin) => {
      const ends = new Map((await admin.fetchTopicOffsets(topic)).map(({ partition, high }) => [partition, high]));
      const ranges = (await admin.fetchTopicOffsetsByTimestamp(topic, since.getTime())).map(
        ({ partition, offset }) => [partition, { from: BigInt(offset), to: BigInt(ends.get(partition) ?? 0) }] as const,
      );
      return new Map(ranges.filter(([, { from, to }]) => from >= 0n && from < to));
    });
  }
}
