import { FIRST_SHARD } from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { log } from '@croupier/telemetry';
import { pause, type Stop } from '@croupier/time';
import { EventEmitter, once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type BatchHandler, Bus, MAX_BATCH, type Outgoing, type ReplyHandler } from '../bus.js';
import { kafkaNameOf, REPLIES, type Topic } from '../topics.js';

const REDELIVERY_DELAY_MS = 200;

export interface Queued {
  readonly value: string;
  readonly durable: boolean;
}

const nameOf = (topic: Topic) => ((topic.shard ?? FIRST_SHARD) === FIRST_SHARD ? topic.name : kafkaNameOf(topic));

/** The bus within one process, with one subscriber for each topic. By itself it outlives nothing. */
export class MemoryBus extends Bus {
  /** By topic. A message stays at the front until it has been handled. */
  protected readonly queues = new Map<string, Queued[]>();
  readonly #replyHandlers = new Set<ReplyHandler>();
  /** A topic's name when it has a message for an idle subscriber, and `handled` after each batch. */
  readonly #events = new EventEmitter();

  publish(messages: readonly Outgoing[]): Promise<void> {
    for (const { topic, key, value } of messages) {
      const name = nameOf(topic);
      if (name === REPLIES.name) for (const handle of this.#replyHandlers) handle(key, value);
      else if (this.queue(name).push({ value, durable: topic.durable }) === 1) this.#events.emit(name);
    }
    return Promise.resolve();
  }

  subscribe(topic: Topic, handle: BatchHandler): Promise<Stop> {
    const [name, stopping] = [nameOf(topic), new AbortController()];
    const consuming = this.#consume(name, handle, stopping.signal);
    return Promise.resolve(() => {
      stopping.abort();
      this.#events.emit(name);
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
    return Promise.resolve(this.queue(nameOf(topic)).length);
  }

  /** Resolves once every message has been handled, and all that followed from it. */
  async idle(signal?: AbortSignal): Promise<void> {
    while ([...this.queues.values()].some(({ length }) => length > 0)) await once(this.#events, 'handled', { signal });
  }

  close(): Promise<void> {
    return this.persist();
  }

  protected queue(topic: string): Queued[] {
    let queue = this.queues.get(topic);
    if (!queue) this.queues.set(topic, (queue = []));
    return queue;
  }

  async #consume(topic: string, handle: BatchHandler, stopped: AbortSignal): Promise<void> {
    const queue = this.queue(topic);
    while (!stopped.aborted) {
      if (queue.length === 0) await once(this.#events, topic);
      // Whatever else has arrived in this turn joins the batch.
      await nextTurn();
      if (stopped.aborted) return;
      const batch = queue.slice(0, MAX_BATCH).map(({ value }) => value);
      try {
        if (batch.length > 0) await handle(batch);
        queue.splice(0, batch.length);
        this.#events.emit('handled');
      } catch (error) {
        log.warn({ cause: messageOf(error) }, 'a batch will be delivered again');
        await pause(REDELIVERY_DELAY_MS, stopped);
      }
    }
  }
}
