import type { Message, ServiceName } from '@croupier/contracts';
import { counter, log, messageOf, pause, type Stop, TransientError } from '@croupier/platform';
import type { Sql } from '@croupier/storage';
import { type CustomTransportStrategy, Server } from '@nestjs/microservices';
import { createHash } from 'node:crypto';
import { isObservable, lastValueFrom } from 'rxjs';
import type { ZodType } from 'zod';
import type { Bus, Outgoing } from './bus.js';
import { INBOX_PATTERN } from './handlers.js';
import { type InboxPorts, processInbox } from './inbox.js';
import { queryHandler, type QueryPorts } from './queries.js';
import { inboxOf, queriesOf } from './topics.js';

const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 2_000;
const MAX_CAUSE_LENGTH = 1_000;

const handledMessages = counter('messages_handled', 'Inbox messages handled, repeats included', ['service']);
const handledBatches = counter('batches_handled', 'Inbox batches committed', ['service']);
const parkedMessages = counter('messages_parked', 'Inbox messages that could not be handled', ['service']);

/** The auditor only reads, so it has no inbox. */
export type Served = { readonly schema: { readonly name: string } } & (
  { readonly name: ServiceName; readonly messages: ZodType<Message> } | { readonly name: 'auditor' }
);

/** A Nest transport that gives a service its inbox in batches, and its queries one by one. */
export class BatchServer extends Server implements CustomTransportStrategy {
  readonly #stopping = new AbortController();
  #subscriptions: Stop[] = [];

  constructor(
    private readonly service: Served,
    private readonly bus: Bus,
    private readonly sql: Sql,
  ) {
    super();
  }

  async listen(listening: () => void): Promise<void> {
    const { service } = this;
    const publish = (messages: Outgoing[]) => this.bus.publish(messages);
    const queries: QueryPorts = { publish, handle: (name, input) => this.#call(name, input) };
    this.#subscriptions = await Promise.all([
      ...(service.name === 'auditor' ? [] : [this.#subscribeToInbox(service.name, service.messages)]),
      this.bus.subscribe(queriesOf(service.name), queryHandler(queries)),
    ]);
    listening();
  }

  async close(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#subscriptions.splice(0).map((stop) => stop()));
  }

  on(): never {
    throw new Error('this transport has no events');
  }

  unwrap(): never {
    throw new Error('this transport wraps no client');
  }

  #subscribeToInbox(service: ServiceName, schema: ZodType<Message>): Promise<Stop> {
    const inbox: InboxPorts = {
      schema,
      publish: (messages) => this.bus.publish(messages),
      park: (value, cause) => this.#park(service, value, cause),
      persist: (step) => this.#persist(step),
      handle: async (messages) => {
        const outgoing = (await this.#call(INBOX_PATTERN, messages)) as Outgoing[];
        handledMessages.inc({ service }, messages.length);
        handledBatches.inc({ service });
        return outgoing;
      },
    };
    return this.bus.subscribe(inboxOf(service), (values) => processInbox(values, inbox));
  }

  /** Nest's own `handleEvent` resolves even when the handler fails, which would acknowledge a batch that was lost. */
  async #call(pattern: string, data: unknown): Promise<unknown> {
    const handler = this.getHandlerByPattern(pattern);
    if (!handler) throw new Error(`${this.service.name} has no handler for ${pattern}`);
    const result: unknown = await handler(data);
    return isObservable(result) ? lastValueFrom(result) : result;
  }

  async #persist<Result>(step: () => Promise<Result>): Promise<Result> {
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, LAST_RETRY_MS)) {
      try {
        return await step();
      } catch (error) {
        if (!(error instanceof TransientError) || this.#stopping.signal.aborted) throw error;
        log.warn({ service: this.service.name, cause: messageOf(error) }, 'a batch will be tried again');
        await pause(waitMs, this.#stopping.signal);
      }
    }
  }

  async #park(service: ServiceName, value: string, fullCause: string): Promise<void> {
    const { schema } = this.service;
    const digest = createHash('sha256').update(value).digest('hex');
    const cause = fullCause.slice(0, MAX_CAUSE_LENGTH).replaceAll('\0', '\uFFFD');
    const added = await this.sql.query(
      `INSERT INTO ${schema.name}.parked (digest, topic, message, cause) VALUES ($1, $2, $3, $4)
       ON CONFLICT DO NOTHING RETURNING digest`,
      [digest, inboxOf(service).name, Buffer.from(value), cause],
    );
    if (added.length === 0) return;
    parkedMessages.inc({ service });
    log.error({ service, digest, cause }, 'a message was parked');
  }
}
