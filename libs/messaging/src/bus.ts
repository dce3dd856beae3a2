import { FIRST_SHARD } from '@croupier/contracts';
import type { Stop } from '@croupier/time';
import type { Topic } from './topics.js';

/** The most messages that a handler is given at once. */
export const MAX_BATCH = 500;

export interface Outgoing {
  readonly topic: Topic;
  /** Messages with one key arrive in the order they were published. */
  readonly key: string;
  readonly value: string;
  readonly partition?: number;
  readonly headers?: Readonly<Record<string, string>>;
}

export type BatchHandler = (values: string[]) => Promise<void>;
export type ReplyHandler = (key: string, value: string) => void;

/** At-least-once delivery in batches. */
export abstract class Bus {
  /** Resolves once the bus has the messages. Rejects with a TransientError if it cannot tell, or another if it never can have them. */
  abstract publish(messages: readonly Outgoing[]): Promise<void>;

  /** Resolves once all that has been published would outlive this process. A broker has seen to that already. */
  persist(): Promise<void> {
    return Promise.resolve();
  }

  /**
   * Hands over what is waiting, one batch at a time, sharing the topic with its other subscribers. A batch is done
   * when the handler resolves. If it rejects, or the process dies first, a persisted batch comes again.
   */
  abstract subscribe(topic: Topic, handle: BatchHandler): Promise<Stop>;

  /** Hears every reply that is sent to the partition from now on. Other listeners may share that partition. */
  abstract listenForReplies(handle: ReplyHandler): Promise<{ partition: number; stop: Stop }>;

  /** The shards that have topics, whether or not the deployment has taken them in yet. */
  shards(): Promise<number[]> {
    return Promise.resolve([FIRST_SHARD]);
  }

  /** False while any subscription is cut off from its messages. */
  abstract isConsuming(): boolean;

  /** How many of the topic's messages are not known to have been handled. */
  abstract lag(topic: Topic): Promise<number>;

  abstract close(): Promise<void>;
}

/** All that it takes to ask, and to hear the answer. */
export type RequestBus = Pick<Bus, 'publish' | 'persist' | 'listenForReplies'> & Partial<Pick<Bus, 'shards'>>;

export function* inBatches<Item>(items: readonly Item[], size = MAX_BATCH): Generator<Item[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}
