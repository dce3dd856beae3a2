import {
  BACK_END_NAMES,
  fieldProblem,
  Refusal,
  type ShardRequest,
  type ShardStatus,
  type ShardWeight,
} from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { type Answer, Requester } from '@croupier/messaging';
import { Injectable } from '@nestjs/common';
import { authorOf, type Caller } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { identify } from '../back-end/request-id.js';
import { House } from '../house/house.service.js';

/** A list must come soon also when a shard is down, since that is when it is read. */
const STATUS_TIMEOUT_MS = 3_000;

const valueIn = <Value>(answer: Answer<Value>) => ('value' in answer ? answer.value : null);

/** Shows and changes the deployment's shards. Unlike other answers, these name them. */
@Injectable()
export class ShardAdmin {
  constructor(
    private readonly requester: Requester,
    private readonly backEnd: BackEnd,
    private readonly house: House,
  ) {}

  async list(): Promise<ShardStatus[]> {
    const { shards } = await this.house.fresh();
    return Promise.all(shards.map((shard) => this.#statusOf(shard)));
  }

  async add(caller: Caller, key: string, request: ShardRequest): Promise<ShardWeight> {
    const [{ shard, weight }, { shards }] = [request, await this.house.fresh()];
    const known = shards.find((each) => each.shard === shard);
    if (known?.weight === weight) return known;
    if (shard !== shards.length + 1) {
      const fault = known
        ? `exists already, with weight ${known.weight}`
        : `must be the next number, ${shards.length + 1}`;
      throw new Refusal(fieldProblem('shard', fault));
    }
    await this.#requireRunning(shard);
    return this.#change(caller, key, request);
  }

  async weigh(caller: Caller, key: string, request: ShardRequest): Promise<ShardWeight> {
    const { shards } = await this.house.fresh();
    if (!shards.some(({ shard }) => shard === request.shard))
      throw new Refusal({ code: 'not_found', field: 'number', detail: 'number: there is no such shard' });
    if (shards.every(({ shard, weight }) => (shard === request.shard ? request.weight : weight) === 0))
      throw new Refusal(fieldProblem('weight', 'cannot be 0, since no other shard takes new players'));
    return this.#change(caller, key, request);
  }

  async #change(caller: Caller, key: string, { shard, weight, actor, reason }: ShardRequest): Promise<ShardWeight> {
    const { id: changeId } = identify('operator control', null, key);
    const change = { changeId, by: authorOf(caller, actor), reason, shard, weight };
    const changed = await this.backEnd.command('wallet', { type: 'change-shard.v1', playerId: null, change }, changeId);
    await this.house.announce();
    return changed;
  }

  /** A shard can never be taken away, and feeds and reports fail while one is down. So it must work before it counts. */
  async #requireRunning(shard: number): Promise<void> {
    const withTopics = await this.requester.shards().catch((error: unknown) => {
      throw new Refusal({ code: 'unavailable', detail: `${messageOf(error)}; send the same request again` });
    });
    if (!withTopics.includes(shard)) {
      throw new Refusal(
        fieldProblem('shard', `has no topics. It needs Kafka, and "croupier migrate --shard ${shard}"`),
      );
    }
    const services = await this.#ping(shard);
    const silent = BACK_END_NAMES.filter((name) => !services[name]);
    if (silent.length === 0) return;
    const detail = `shard ${shard} was not added: no answer from its ${silent.join(', ')}. Start them with CROUPIER_SHARD=${shard}`;
    throw new Refusal({ code: 'unavailable', detail });
  }

  async #statusOf({ shard, weight }: ShardWeight): Promise<ShardStatus> {
    const requester = this.requester.of(shard);
    const [services, players, head] = await Promise.all([
      this.#ping(shard),
      requester.query('wallet', 'players', {}, STATUS_TIMEOUT_MS).then(valueIn),
      requester.query('auditor', 'head', {}, STATUS_TIMEOUT_MS).then(valueIn),
    ]);
    const logLagMs = head && Math.max(0, Date.parse(head.now) - Date.parse(head.completeAt));
    return { shard, weight, players, services, logLagMs };
  }

  async #ping(shard: number): Promise<ShardStatus['services']> {
    const pings = BACK_END_NAMES.map(async (name) => [
      name,
      'value' in (await this.requester.of(shard).query(name, 'ping', {}, STATUS_TIMEOUT_MS)),
    ]);
    return Object.fromEntries(await Promise.all(pings)) as ShardStatus['services'];
  }
}
