import { ActionRequest, Id, isCashOut, moveOf, TableGame } from '@croupier/contracts';
import { clock } from '@croupier/time';
import { type ExecutionContext, Injectable, SetMetadata } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { BackEnd } from '../back-end/back-end.service.js';
import type { PlayerCaller, TokenHolder } from './caller.js';

/** Longer than the longest betting time and the longest flight together. */
export const GRACE_MS = 15 * 60_000;
/** The wallet dates a bet a moment after a gateway has checked its token, and by another clock. */
const SLACK_MS = 5_000;

const BODY_IN_GRACE = Symbol('body in grace');

type BodyTest = (body: unknown) => boolean;

export const isCashOutBody: BodyTest = (body) => {
  const parsed = ActionRequest.safeParse(body);
  if (!parsed.success) return false;
  return isCashOut(moveOf(parsed.data));
};

/** Lets a token that has just expired call a route for the round `:id`, if the body passes the test. */
export const WithGrace = (allows: BodyTest = () => true): MethodDecorator => SetMetadata(BODY_IN_GRACE, allows);

/**
 * A table does not wait for a player to sign in again, so a token that expires may still see its bet out. A round such as
 * Mines does wait, and gets no grace.
 */
@Injectable()
export class Grace {
  constructor(
    private readonly reflector: Reflector,
    private readonly backEnd: BackEnd,
  ) {}

  /** Undefined unless the request is one that this expired token could still make. */
  roundAskedFor({ valid }: TokenHolder, context: ExecutionContext): string | undefined {
    const allows = this.reflector.get<BodyTest | undefined>(BODY_IN_GRACE, context.getHandler());
    const { params, body } = context.switchToHttp().getRequest<FastifyRequest<{ Params: { id?: string } }>>();
    const isInTime = clock.nowMs() < valid.untilMs + GRACE_MS;
    return isInTime && allows?.(body) ? Id.safeParse(params.id).data : undefined;
  }

  /** Whether the round is the player's bet at a table, from the token's life. */
  async covers({ playerId, shard, valid }: PlayerCaller, roundId: string): Promise<boolean> {
    const stake = await this.backEnd.of(shard).query('wallet', 'stake', { roundId });
    if (stake?.accepted.subject !== playerId) return false;
    const { time, data } = stake.accepted;
    const placedMs = Date.parse(time);
    const wasValid = placedMs >= valid.fromMs - SLACK_MS && placedMs <= valid.untilMs + SLACK_MS;
    return wasValid && TableGame.safeParse(data.game).success;
  }
}
