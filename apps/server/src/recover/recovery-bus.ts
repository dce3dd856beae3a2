import {
  type BatchHandler,
  Bus,
  type MemoryBus,
  type Outgoing,
  type ReplyHandler,
  type Topic,
} from '@croupier/messaging';
import type { Stop } from '@croupier/time';

export interface Routes {
  /** Joins the shards that are being recovered. */
  readonly memory: MemoryBus;
  readonly restored: readonly number[];
  /** Reaches those that are running. */
  readonly kafka?: Bus;
}

/** The bus as one shard's services have it during a recovery. Those of a running shard are only read, and hear nothing. */
export class RecoveryBus extends Bus {
  constructor(
    private readonly shard: number,
    private readonly routes: Routes,
  ) {
    super();
  }

  /** Whether the message will be handled in this process. */
  staysHere({ topic }: Outgoing): boolean {
    return topic.isShared ?? this.routes.restored.includes(topic.shard ?? this.shard);
  }

  async publish(messages: readonly Outgoing[]): Promise<void> {
    const addressed = messages.map((message) => ({ ...message, topic: this.#addressed(message.topic) }));
    // The answer to a query would not come back here.
    const leaving = addressed.filter((message) => !this.staysHere(message) && message.topic.durable);
    if (leaving.length > 0) await this.routes.kafka?.publish(leaving);
    await this.routes.memory.publish(addressed.filter((message) => this.staysHere(message)));
  }

  subscribe(topic: Topic, handle: BatchHandler): Promise<Stop> {
    if (!this.routes.restored.includes(this.shard)) return Promise.resolve(() => Promise.resolve());
    return this.routes.memory.subscribe(this.#addressed(topic), handle);
  }

  listenForReplies(handle: ReplyHandler): ReturnType<Bus['listenForReplies']> {
    return this.routes.memory.listenForReplies(handle);
  }

  isConsuming(): boolean {
    return true;
  }

  lag(topic: Topic): Promise<number> {
    return this.routes.memory.lag(this.#addressed(topic));
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  #addressed(topic: Topic): Topic {
    return { ...topic, shard: topic.shard ?? this.shard };
  }
}
