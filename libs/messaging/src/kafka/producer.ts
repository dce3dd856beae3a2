import type { Outgoing } from '../bus.js';
import { type Cluster, createCluster, type Kafka, OURS, PRODUCE_TIMEOUT_MS } from './client.js';
import { partitionOf } from './partition.js';

const ALL_REPLICAS = -1;

type Partitions = { partition: number; messages: Outgoing[] }[];

/**
 * Sends messages to their partitions' leaders, once, with acks=all. It stands in for kafkajs's producer, which sorts them
 * in quadratic time, and whose retry loses a partition whose leader moves to a broker that has already answered.
 */
export class Producer {
  readonly #cluster: Cluster;
  #connecting?: Promise<void>;

  constructor(kafka: Kafka) {
    this.#cluster = createCluster(kafka);
  }

  /** `request` is by topic. */
  async produce(request: ReadonlyMap<string, readonly Outgoing[]>): Promise<void> {
    const cluster = this.#cluster;
    await (this.#connecting ??= cluster.connect());
    await cluster.addMultipleTargetTopics([...request.keys()]);
    await (this.#namesUnknownPartition(request) ? cluster.refreshMetadata() : cluster.refreshMetadataIfNecessary());

    const byLeader = new Map<number, { topic: string; partitions: Partitions; [OURS]: true }[]>();
    for (const [topic, messages] of request) {
      for (const [leader, partitions] of this.#route(topic, messages))
        byLeader.set(leader, [...(byLeader.get(leader) ?? []), { topic, partitions, [OURS]: true }]);
    }
    await Promise.all(
      Array.from(byLeader, async ([leader, topicData]) => {
        const broker = await cluster.findBroker({ nodeId: String(leader) });
        await broker.produce({ acks: ALL_REPLICAS, timeout: PRODUCE_TIMEOUT_MS, topicData });
      }),
    );
  }

  close(): Promise<void> {
    return this.#cluster.disconnect();
  }

  /** A gateway may be listening on a partition that has just been added. */
  #namesUnknownPartition(request: ReadonlyMap<string, readonly Outgoing[]>): boolean {
    return Array.from(request).some(([topic, messages]) => {
      const { length } = this.#cluster.findTopicPartitionMetadata(topic);
      return messages.some(({ partition = 0 }) => partition >= length);
    });
  }

  /** By leader. A reply to a partition that the topic no longer has is dropped, since nobody listens there. */
  #route(topic: string, messages: readonly Outgoing[]): Map<number, Partitions> {
    const known = this.#cluster.findTopicPartitionMetadata(topic);
    if (known.length === 0) throw new Error(`the partitions of ${topic} are not known`);
    const sorted = known.map((): Outgoing[] => []);
    for (const message of messages) sorted[message.partition ?? partitionOf(message.key, known.length)]?.push(message);

    const byLeader = new Map<number, Partitions>();
    for (const [partition, messages] of sorted.entries()) {
      if (messages.length === 0) continue;
      const leader = known.find(({ partitionId }) => partitionId === partition)?.leader;
      if (leader === undefined) throw new Error(`partition ${partition} of ${topic} is not known`);
      byLeader.set(leader, [...(byLeader.get(leader) ?? []), { partition, messages }]);
    }
    return byLeader;
  }
}
