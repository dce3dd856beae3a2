import { FIRST_SHARD, type Problem, type Reply, type ReplyTo } from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { currentTrace, log } from '@croupier/telemetry';
import type { Stop } from '@croupier/time';
import type { OnApplicationShutdown } from '@nestjs/common';
import { randomBytes } from 'node:crypto';
import { type Admission, shedRequest } from './admission.js';
import type { Outgoing, RequestBus } from '../bus.js';
import { ReplyParts, requestOf } from './reply-parts.js';
import { type Answer, ShardRequester } from './shard-requester.js';

/** A request that was not answered in time is still in some queue, so it keeps its place for up to this many timeouts. */
const TIMEOUTS_HELD = 3;

/** Request and reply over the bus. A request has the current trace's id and caller; with no caller it is our own work. */
export class Requester implements OnApplicationShutdown {
  readonly #instance = randomBytes(8).toString('base64url');
  readonly #waiting = new Map<string, { parts: ReplyParts; finish: (answer: Answer<unknown>) => void }>();
  readonly #shards = new Map<number, ShardRequester>();
  #sent = 0;
  #listener?: { partition: number; stop: Stop };

  private constructor(
    private readonly bus: RequestBus,
    private readonly timeoutMs: number,
    private readonly shard: number,
  ) {}

  static async start(bus: RequestBus, timeoutMs: number, shard = FIRST_SHARD): Promise<Requester> {
    const requester = new Requester(bus, timeoutMs, shard);
    requester.#listener = await bus.listenForReplies((key, value) => requester.#hear(key, value));
    return requester;
  }

  /** Each shard has room of its own, so one that is frozen takes none from the others. */
  of(shard: number): ShardRequester {
    let own = this.#shards.get(shard);
    if (!own)
      this.#shards.set(shard, (own = new ShardRequester(shard, this.timeoutMs, (...args) => this.#request(...args))));
    return own;
  }

  /** The shards that have topics, whether or not the deployment has taken them in yet. */
  async shards(): Promise<number[]> {
    return (await this.bus.shards?.()) ?? [FIRST_SHARD];
  }

  /** To the process's own shard. */
  readonly command: ShardRequester['command'] = (service, command) => this.of(this.shard).command(service, command);

  readonly query: ShardRequester['query'] = (service, name, input, timeoutMs) =>
    this.of(this.shard).query(service, name, input, timeoutMs);

  /** Some shard has room for an ordinary request. */
  get hasRoom(): boolean {
    for (const shard of this.#shards.values()) if (shard.hasRoom) return true;
    return this.of(this.shard).hasRoom;
  }

  /** The refusal that an ordinary request to any shard would get now, if any, which is counted as given. */
  overload(): Problem | undefined {
    return this.hasRoom ? undefined : shedRequest();
  }

  onApplicationShutdown(): Promise<void> {
    return this.stop();
  }

  async stop(): Promise<void> {
    for (const { finish } of this.#waiting.values()) finish({ queued: false });
    const listener = this.#listener;
    this.#listener = undefined;
    await listener?.stop();
  }

  #request<Value>(
    admission: Admission,
    isUrgent: boolean,
    write: (replyTo: ReplyTo, caller?: string) => Outgoing,
    timeoutMs: number,
  ): Promise<Answer<Value>> {
    const { traceId, caller, brand } = currentTrace() ?? {};
    if (!this.#listener) return Promise.resolve({ queued: false });
    if (!admission.admit(isUrgent, caller, brand)) return Promise.resolve({ problem: shedRequest() });
    const id = `${this.#instance}.${(this.#sent++).toString(36)}`;
    const message = write({ partition: this.#listener.partition, id, traceId }, caller);

    return new Promise((resolve) => {
      let queued = false;
      const finish = (answer: Answer<unknown>) => {
        clearTimeout(timer);
        if (this.#waiting.delete(id)) admission.release(!('queued' in answer), caller, brand);
        resolve(answer as Answer<Value>);
      };
      const fail = (error: unknown) => {
        log.warn({ cause: messageOf(error) }, 'a request could not be published');
        finish({ queued: false });
      };
      const giveUp = () => {
        resolve({ queued });
        timer = setTimeout(() => finish({ queued }), (TIMEOUTS_HELD - 1) * timeoutMs);
      };
      // A request that is answered needs no promise for the future, so the bus is asked for one only when it is slow.
      let timer = setTimeout(() => {
        timer = setTimeout(giveUp, timeoutMs / 2);
        if (message.topic.durable) published.then(() => this.bus.persist()).then(() => (queued = true), fail);
      }, timeoutMs / 2);
      this.#waiting.set(id, { parts: new ReplyParts(), finish });
      const published = this.bus.publish([message]);
      published.catch(fail);
    });
  }

  #hear(key: string, value: string): void {
    const waiting = this.#waiting.get(requestOf(key));
    const json = waiting?.parts.add(key, value);
    if (json === undefined) return;
    try {
      waiting?.finish(JSON.parse(json) as Reply<unknown>);
    } catch {
      log.warn('a malformed reply was dropped');
    }
  }
}
