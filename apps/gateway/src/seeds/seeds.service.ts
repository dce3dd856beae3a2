import {
  invalidField,
  Refusal,
  type Retirement,
  type RetirementRequest,
  type Rotation,
  type RotationRequest,
  type SeedPair,
} from '@croupier/contracts';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { type Caller, maySee, type PlayerCaller } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';

@Injectable()
export class SeedsService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
  ) {}

  rotate({ playerId, shard }: PlayerCaller, request: RotationRequest): Promise<Rotation> {
    const rotation = { attemptId: randomUUID(), ...request };
    return this.backEnd.of(shard).command('seed-service', { type: 'rotate-seeds.v1', playerId, rotation });
  }

  async retire(request: RetirementRequest): Promise<Retirement> {
    const before = new Date(request.before ?? clock.nowMs()).toISOString();
    if (Date.parse(before) > clock.nowMs()) throw invalidField('before', 'must not be in the future');
    await this.shards.each((back) =>
      back.command('seed-service', { type: 'close-period.v1', playerId: 'period', before }),
    );
    return this.retirement();
  }

  /** Only up to the earliest of the shards' dates is every pair known to be retired. */
  async retirement(): Promise<Retirement> {
    const parts = await this.shards.each((back) => back.query('seed-service', 'retirement', {}));
    return parts.reduce((all, { before, remaining }) => ({
      before: before < all.before ? before : all.before,
      remaining: all.remaining + remaining,
    }));
  }

  async pair(caller: Caller, serverSeedHash: string): Promise<SeedPair> {
    const found = await this.shards.findFor(caller, (back) => back.query('seed-service', 'pair', { serverSeedHash }));
    if (found && maySee(caller, found.playerId) && (await this.#isInReach(caller, serverSeedHash))) return found.pair;
    throw new Refusal({ code: 'not_found', field: 'hash', detail: 'hash: there is no such seed pair' });
  }

  /** A round's link shows only the pair that its round was drawn from. */
  async #isInReach(caller: Caller, serverSeedHash: string): Promise<boolean> {
    if (caller.role !== 'player' || caller.roundId === undefined) return true;
    const plays = await this.backEnd.of(caller.shard).query('game-engine', 'plays', { roundIds: [caller.roundId] });
    return plays[caller.roundId]?.play.serverSeedHash === serverSeedHash;
  }
}
