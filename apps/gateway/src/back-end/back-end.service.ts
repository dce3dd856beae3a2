import {
  type BackEndName,
  type CommandReplies,
  FIRST_SHARD,
  type QueriesOf,
  type QueryInput,
  type QueryOutputs,
  Refusal,
  type ServiceName,
} from '@croupier/contracts';
import { type Answer, type CommandTo, Requester, type ShardRequester } from '@croupier/messaging';
import { Injectable } from '@nestjs/common';
import { StillPending } from '../http/outcomes.js';

/** One shard's services. A call gives its value, or throws what the client is to be told instead. */
export class ShardBackEnd {
  constructor(
    readonly shard: number,
    private readonly requester: ShardRequester,
  ) {}

  /** For a request that changes something. `id` is what a client who is told to wait can look up. */
  async command<Service extends ServiceName, Command extends CommandTo<Service>>(
    service: Service,
    command: Command,
    id?: string,
  ): Promise<CommandReplies[Command['type']]> {
    const answer = await this.requester.command(service, command);
    if ('queued' in answer && answer.queued) throw new StillPending(id);
    return valueOf(answer, service);
  }

  async query<Service extends BackEndName, Name extends QueriesOf[Service]>(
    service: Service,
    name: Name,
    input: QueryInput<Name>,
    timeoutMs?: number,
  ): Promise<QueryOutputs[Name]> {
    return valueOf(await this.requester.query(service, name, input, timeoutMs), service);
  }

  /** A read that travels as a command, because a player's first look makes the first seeds. It is never pending. */
  async activeSeeds(playerId: string): Promise<CommandReplies['open-seeds.v1']> {
    const answer = await this.requester.command('seed-service', { type: 'open-seeds.v1', playerId });
    return valueOf(answer, 'seed-service');
  }
}

/** The services behind the gateway. By itself it is the first shard, which has what all players share. */
@Injectable()
export class BackEnd extends ShardBackEnd {
  readonly #shards = new Map<number, ShardBackEnd>();

  constructor(private readonly allShards: Requester) {
    super(FIRST_SHARD, allShards.of(FIRST_SHARD));
  }

  of(shard: number): ShardBackEnd {
    let backEnd = this.#shards.get(shard);
    if (!backEnd) this.#shards.set(shard, (backEnd = new ShardBackEnd(shard, this.allShards.of(shard))));
    return backEnd;
  }
}

function valueOf<Value>(answer: Answer<Value>, service: BackEndName): Value {
  if ('value' in answer) return answer.value;
  if ('problem' in answer) throw new Refusal(answer.problem);
  throw new Refusal({ code: 'unavailable', detail: `${service} did not answer in time; send the same request again` });
}
