import { messageOf, TransientError } from '@croupier/errors';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Outgoing } from '../bus.js';
import { Batcher } from '../batcher.js';
import type { TopicNamer } from '../topics.js';
import type { Kafka } from './client.js';
import { errorTypeOf, MissingAcl } from './errors.js';
import { Producer } from './producer.js';
import { MAX_MESSAGE_BYTES } from './topic-setup.js';

/** All of a request may go to one partition as one record batch. */
const MAX_REQUEST_BYTES = MAX_MESSAGE_BYTES / 2;
const RECORD_OVERHEAD_BYTES = 128;
const HEADERS_BYTES = 512;
/** The first retry is for a connection that was cut. Whoever publishes waits out anything longer. */
const RETRY_WAITS_MS = [0, 250];

/**
 * Publishes in batches, one request at a time. A request that fails is sent again by a new producer, which has no stale
 * leader, deleted topic or silent socket to remember. Our consumers drop the duplicates by id.
 */
export class Sender {
  readonly #publishing = new Batcher<Outgoing>(async (messages) => {
    for (const request of inRequests(messages)) await this.#produce(request, RETRY_WAITS_MS);
  });
  #producer?: Producer;

  /** A request is gzipped if it has `gzipFromBytes` for each of its partitions, since each is compressed apart. */
  constructor(
    private readonly kafka: Kafka,
    private readonly nameOf: TopicNamer,
    private readonly gzipFromBytes: number,
  ) {}

  send(messages: readonly Outgoing[]): Promise<void> {
    // Here, so that it fails only its own caller, and for good.
    const huge = messages.find((message) => sizeOf(message) > MAX_MESSAGE_BYTES);
    if (!huge) return this.#publishing.add(messages);
    return Promise.reject(new Error(`a message of ${sizeOf(huge)} bytes is too large for ${huge.topic.name}`));
  }

  async close(): Promise<void> {
    await this.#publishing.drained();
    await this.#producer?.close();
  }

  async #produce(request: Outgoing[], [waitMs, ...later]: readonly number[]): Promise<void> {
    const producer = (this.#producer ??= new Producer(this.kafka, this.nameOf, this.gzipFromBytes));
    let unsent = request;
    try {
      unsent = await producer.send(request);
      if (unsent[0]) throw new Error(`a partition of ${unsent[0].topic.name} is not known`);
    } catch (error) {
      this.#producer = undefined;
      producer.close().catch(() => undefined);
      const type = errorTypeOf(error);
      // A topic whose limit has been lowered will never take it.
      if (type === 'MESSAGE_TOO_LARGE') throw new Error(`Kafka: ${messageOf(error)}`, { cause: error });
      if (type === 'TOPIC_AUTHORIZATION_FAILED') return this.#findRefused(unsent);
      if (waitMs === undefined) throw new TransientError(`Kafka: ${messageOf(error)}`);
      await sleep(waitMs);
      await this.#produce(unsent, later);
    }
  }

  /** The refusal names no topic, so each is sent alone. It is transient: the batch waits until the ACL is granted. */
  async #findRefused(request: Outgoing[]): Promise<void> {
    const nameOf = ({ topic }: Outgoing) => this.nameOf(topic);
    const names = new Set(request.map(nameOf));
    for (const name of names) {
      if (names.size === 1) throw new TransientError(new MissingAcl(`Write on topic ${name}`).message);
      const own = request.filter((message) => nameOf(message) === name);
      await this.#produce(own, []);
    }
  }
}

/** At most. A character of the key takes three bytes or fewer. */
function sizeOf({ key, value, headers }: Outgoing): number {
  return Buffer.byteLength(value) + 3 * key.length + RECORD_OVERHEAD_BYTES + (headers ? HEADERS_BYTES : 0);
}

function* inRequests(messages: Outgoing[]): Generator<Outgoing[]> {
  let [request, bytes] = [[] as Outgoing[], 0];
  for (const message of messages) {
    const size = sizeOf(message);
    if (bytes > 0 && bytes + size > MAX_REQUEST_BYTES) {
      yield request;
      [request, bytes] = [[], 0];
    }
    request.push(message);
    bytes += size;
  }
  if (bytes > 0) yield request;
}
