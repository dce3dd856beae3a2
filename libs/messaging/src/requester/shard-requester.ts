import type {
  BackEndName,
  CommandReplies,
  Inboxes,
  Problem,
  QueriesOf,
  QueryInput,
  QueryMessage,
  QueryOutputs,
  Reply,
  ReplyTo,
  ServiceName,
} from '@croupier/contracts';
import type { Outgoing } from '../bus.js';
import { send } from '../outgoing.js';
import { queriesOf } from '../topics.js';
import { Admission, shedRequest } from './admission.js';

/** What finishes open rounds, carries the house's controls, or tells whether the system is up. */
const URGENT = new Set([
  'take-action.v1',
  'plays',
  'tableRounds',
  'tableNews',
  'ping',
  'time',
  'revocations',
  'house',
  'houseChanges',
  'copyHouse',
]);

/** No reply came. `queued` says whether the bus is known to have persisted the command, which will then take effect. */
export interface NoReply {
  readonly queued: boolean;
}

export type Answer<Value> = Reply<Value> | NoReply;
export type CommandTo<Service extends ServiceName> = Extract<Inboxes[Service], { type: keyof CommandReplies }>;

type Request = <Value>(
  admission: Admission,
  isUrgent: boolean,
  write: (replyTo: ReplyTo, caller?: string) => Outgoing,
  timeoutMs: number,
) => Promise<Answer<Value>>;

/** A `Requester`'s requests to one shard. */
export class ShardRequester {
  readonly #admission = new Admission();

  constructor(
    readonly shard: number,
    private readonly timeoutMs: number,
    private readonly request: Request,
  ) {}

  command<Service extends ServiceName, Command extends CommandTo<Service>>(
    service: Service,
    command: Command,
  ): Promise<Answer<CommandReplies[Command['type']]>> {
    const write = (replyTo: ReplyTo) => send<Service>(service, { ...command, replyTo }, this.shard);
    return this.request(this.#admission, URGENT.has(command.type), write, this.timeoutMs);
  }

  query<Service extends BackEndName, Name extends QueriesOf[Service]>(
    service: Service,
    name: Name,
    input: QueryInput<Name>,
    timeoutMs = this.timeoutMs,
  ): Promise<Answer<QueryOutputs[Name]>> {
    const write = (replyTo: ReplyTo, caller?: string) => {
      const sentMs = Math.round(performance.timeOrigin + performance.now());
      const query: QueryMessage = { name, input, replyTo, caller, sentMs, deadlineMs: sentMs + timeoutMs };
      return { topic: queriesOf(service, this.shard), key: replyTo.id, value: JSON.stringify(query) };
    };
    return this.request(this.#admission, URGENT.has(name), write, timeoutMs);
  }

  /** For an ordinary request. */
  get hasRoom(): boolean {
    return this.#admission.hasRoom(false);
  }

  /** The refusal that an ordinary request would get now, if any, which is counted as given. */
  overload(): Problem | undefined {
    return this.hasRoom ? undefined : shedRequest();
  }
}
