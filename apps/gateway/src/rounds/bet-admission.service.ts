import { FIRST_SHARD } from '@croupier/contracts';
import { Requester } from '@croupier/messaging';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Tokens } from '../auth/tokens.service.js';
import { House } from '../house/house.service.js';
import type { Room } from '../http/shed.js';

/** A bet is shed only by the room of its own player's shard, so a frozen shard turns away nobody else. */
@Injectable()
export class BetAdmission {
  constructor(
    private readonly requester: Requester,
    private readonly house: House,
    private readonly tokens: Tokens,
  ) {}

  /** The token is looked at only if it matters. Without a shard in it, the bet goes on to be judged in full. */
  roomFor({ headers }: FastifyRequest): Room | undefined {
    const { shards } = this.house;
    if (shards.length === 1) return this.requester.of(FIRST_SHARD);
    if (shards.every((shard) => this.requester.of(shard).hasRoom)) return undefined;
    const shard = this.tokens.shardIn(headers.authorization);
    return shard === undefined ? undefined : this.requester.of(shard);
  }
}
