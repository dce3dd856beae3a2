import { messageOf, TransientError } from '@croupier/errors';
import { type Kafka, withAdmin } from './client.js';
import { topicExists } from './topic-setup.js';

/** However many messages there are for a missing topic, the broker is asked about it only this often. */
const ASK_AGAIN_MS = 500;

/**
 * The topics of other shards, which are not checked at start-up. One that is missing would fail the whole request that
 * it is in, so each is looked for before it is first written to.
 */
export class OtherShardsTopics {
  readonly #found = new Set<string>();
  readonly #looking = new Map<string, Promise<void>>();

  constructor(private readonly kafka: Kafka) {}

  isFound(name: string): boolean {
    return this.#found.has(name);
  }

  /** Rejects for good if there is no such topic. */
  find(name: string): Promise<void> {
    let looking = this.#looking.get(name);
    if (!looking) {
      this.#looking.set(name, (looking = this.#lookFor(name)));
      const forget = () => void setTimeout(() => this.#looking.delete(name), ASK_AGAIN_MS).unref();
      looking.then(forget, forget);
    }
    return looking;
  }

  /** After a failed request, which may have been for a topic that has been deleted. */
  forget(): void {
    this.#found.clear();
  }

  async #lookFor(name: string): Promise<void> {
    const exists = await withAdmin(this.kafka, (admin) => topicExists(admin, name)).catch((error: unknown) => {
      throw new TransientError(`Kafka: ${messageOf(error)}`);
    });
    if (!exists) throw new Error(`the topic ${name} does not exist: run "croupier migrate" for its shard`);
    this.#found.add(name);
  }
}
