import { log, messageOf, pause, type Stop, TransientError } from '@croupier/platform';
import type { Database, Schema } from '@croupier/storage';
import { type BatchHandler, Bus, inBatches, MAX_BATCH, type Outgoing, type ReplyHandler } from './bus.js';
import { Coalescer } from './coalescer.js';
import { REPLIES, type Topic } from './topics.js';

const REDELIVERY_DELAY_MS = 200;

export const localBusSchema: Schema = {
  name: 'bus',
  migrations: [
    {
      name: 'CreateBus1798156800000',
      statements: [
        `CREATE TABLE bus.parcels (
          id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
          topic text NOT NULL,
          messages text NOT NULL
        )`,
        `ALTER TABLE bus.parcels ALTER messages SET STORAGE EXTERNAL`,
      ],
    },
  ],
};

/** Messages published together to one topic. `id` is their row, if the topic is durable. */
interface Parcel {
  readonly id?: number;
  readonly values: string[];
}

/**
 * The bus of a single process. Messages pass through memory; those of a durable topic are also kept in a table from
 * publication until they are handled, so that a kill loses none.
 */
export class LocalBus extends Bus {
  readonly #queues = new Map<string, ParcelQueue>();
  readonly #replyHandlers = new Set<ReplyHandler>();
  readonly #publishing = new Coalescer<Outgoing>((messages) => this.#deliver(messages));

  private constructor(private readonly database: Database) {
    super();
  }

  static async open(database: Database): Promise<LocalBus> {
    const bus = new LocalBus(database);
    const left = await database.query<{ id: number; topic: string; messages: string }>(
      'SELECT id, topic, messages FROM bus.parcels ORDER BY id',
    );
    for (const { id, topic, messages } of left) bus.#queue(topic).put({ id, values: JSON.parse(messages) as string[] });
    return bus;
  }

  publish(messages: readonly Outgoing[]): Promise<void> {
    return this.#publishing.add(messages);
  }

  subscribe(topic: Topic, handle: BatchHandler): Promise<Stop> {
    const stopping = new AbortController();
    const consuming = this.#consume(this.#queue(topic.name), handle, stopping.signal);
    return Promise.resolve(() => {
      stopping.abort();
      this.#queue(topic.name).wake();
      return consuming;
    });
  }

  listenForReplies(handle: ReplyHandler): Promise<{ partition: number; stop: Stop }> {
    this.#replyHandlers.add(handle);
    return Promise.resolve({ partition: 0, stop: () => Promise.resolve(void this.#replyHandlers.delete(handle)) });
  }

  isConsuming(): boolean {
    return true;
  }

  lag(topic: Topic): Promise<number> {
    return Promise.resolve(this.#queue(topic.name).unhandled);
  }

  close(): Promise<void> {
    return this.#publishing.drained();
  }

  async #deliver(messages: Outgoing[]): Promise<void> {
    const byTopic = new Map<string, { topic: Topic; values: string[] }>();
    for (const { topic, key, value } of messages) {
      if (topic.name === REPLIES.name) this.#replyHandlers.forEach((handle) => handle(key, value));
      else if (byTopic.has(topic.name)) byTopic.get(topic.name)?.values.push(value);
      else byTopic.set(topic.name, { topic, values: [value] });
    }
    for (const { topic, values } of byTopic.values()) {
      this.#queue(topic.name).put({ id: topic.durable ? await this.#keep(topic, values) : undefined, values });
    }
  }

  async #keep(topic: Topic, values: string[]): Promise<number | undefined> {
    try {
      const text = 'INSERT INTO bus.parcels (topic, messages) VALUES ($1, $2) RETURNING id';
      return (await this.database.query<{ id: number }>(text, [topic.name, JSON.stringify(values)]))[0]?.id;
    } catch (error) {
      throw new TransientError(messageOf(error));
    }
  }

  async #consume(queue: ParcelQueue, handle: BatchHandler, stopped: AbortSignal): Promise<void> {
    while (!stopped.aborted) {
      const parcels = queue.take();
      if (parcels.length === 0) {
        await queue.changed();
        continue;
      }
      try {
        for (const batch of inBatches(parcels.flatMap(({ values }) => values))) await handle(batch);
        const ids = parcels.flatMap(({ id }) => id ?? []);
        if (ids.length > 0) await this.database.query('DELETE FROM bus.parcels WHERE id = ANY($1::bigint[])', [ids]);
        queue.done(parcels);
      } catch (error) {
        log.warn({ cause: messageOf(error) }, 'a batch will be delivered again');
        queue.putBack(parcels);
        await pause(REDELIVERY_DELAY_MS, stopped);
      }
    }
  }

  #queue(topic: string): ParcelQueue {
    const queue = this.#queues.get(topic) ?? new ParcelQueue();
    this.#queues.set(topic, queue);
    return queue;
  }
}

class ParcelQueue {
  /** Messages that are waiting, or taken and not yet done. */
  unhandled = 0;
  readonly #parcels: Parcel[] = [];
  readonly #sleepers: (() => void)[] = [];

  put(parcel: Parcel): void {
    this.#parcels.push(parcel);
    this.unhandled += parcel.values.length;
    this.wake();
  }

  done(parcels: Parcel[]): void {
    for (const { values } of parcels) this.unhandled -= values.length;
  }

  putBack(parcels: Parcel[]): void {
    this.#parcels.unshift(...parcels);
  }

  /** Whole parcels, until they hold a full batch. */
  take(): Parcel[] {
    let messages = 0;
    const last = this.#parcels.findIndex(({ values }) => (messages += values.length) >= MAX_BATCH);
    return this.#parcels.splice(0, last < 0 ? Infinity : last + 1);
  }

  changed(): Promise<void> {
    return new Promise((resolve) => this.#sleepers.push(resolve));
  }

  wake(): void {
    for (const resolve of this.#sleepers.splice(0)) resolve();
  }
}
