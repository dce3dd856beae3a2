import type { Outgoing } from './bus.js';
import { Coalescer } from './coalescer.js';

/** Coalesces each topic's messages apart, so that none waits for another topic's commit, or fails with it. */
export class TopicCoalescer {
  readonly #byTopic = new Map<string, Coalescer<Outgoing>>();

  /** `flush` is given messages of one topic. */
  constructor(private readonly flush: (messages: Outgoing[]) => Promise<void>) {}

  async add(messages: readonly Outgoing[]): Promise<void> {
    const names = new Set(messages.map(({ topic }) => topic.name));
    await Promise.all(
      Array.from(names, (name) => this.#of(name).add(messages.filter(({ topic }) => topic.name === name))),
    );
  }

  async drained(): Promise<void> {
    await Promise.all(Array.from(this.#byTopic.values(), (coalescer) => coalescer.drained()));
  }

  #of(name: string): Coalescer<Outgoing> {
    const coalescer = this.#byTopic.get(name) ?? new Coalescer(this.flush);
    this.#byTopic.set(name, coalescer);
    return coalescer;
  }
}
