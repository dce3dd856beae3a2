import { BrandId, parseField } from '@croupier/contracts';
import { clock } from '@croupier/time';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { Shards } from '../back-end/shards.service.js';
import { House, noSuchBrand } from '../house/house.service.js';
import { Revocations } from '../house/revocations.service.js';
import {
  AUDIENCE,
  type Audience,
  type Authenticated,
  maySeeBrand,
  OPEN_TO_ROUND_LINK,
  type PlayerCaller,
  type StaffCaller,
  type TokenHolder,
  VARIES_BY_BRAND,
  WHOLE_DEPLOYMENT,
} from './caller.js';
import { authRefusal, type Credential, credentialIn } from './credential.js';
import { Grace } from './grace.service.js';
import { Keys } from './keys.service.js';
import { RateLimit } from './rate-limit.service.js';
import { Tokens } from './tokens.service.js';

type Request = FastifyRequest<{ Params: { id?: string }; Querystring: { brand?: string } }> & Authenticated;

const notValid = () => authRefusal('unauthenticated', 'the token or key is not valid');
const expired = () => authRefusal('token_expired', 'the token has expired');
const hasShard = (holder: TokenHolder): holder is PlayerCaller => holder.shard !== undefined;

/** Finds out who is calling and for which brand, and holds them to the rate limit and to the route's `@Allow`. */
@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly tokens: Tokens,
    private readonly keys: Keys,
    private readonly house: House,
    private readonly shards: Shards,
    private readonly revocations: Revocations,
    private readonly rate: RateLimit,
    private readonly grace: Grace,
  ) {}

  async canActivate(context: ExecutionContext): Promise<true> {
    const audience = this.reflector.get<Audience[] | undefined>(AUDIENCE, context.getHandler()) ?? [];
    const request = context.switchToHttp().getRequest<Request>();
    const credential = credentialIn(request.headers.authorization);
    // Any route takes it, so no route's own schema has it.
    const { brand } = request.query;
    if (brand !== undefined) delete request.query.brand;

    if (audience.includes('anyone')) {
      request.trace.caller = `address ${request.ip}`;
      // Probes must always be answered. The other open routes share one allowance for each address.
      if (request.routeOptions.url?.startsWith('/v1/')) await this.rate.count(request.trace.caller);
      if (this.#isMarked(VARIES_BY_BRAND, context))
        request.visitor = await this.#narrowed((credential && (await this.#holderOf(credential))) ?? {}, brand);
      return true;
    }
    if (!credential) throw authRefusal('unauthenticated', 'must be "Bearer" and a token or key');
    const holder = this.tokens.knownHolderOf(credential) ?? (await this.#holderOf(credential));
    if (!holder) throw notValid();
    request.trace.caller = holder.role === 'player' ? `player ${holder.playerId}` : `key ${holder.keyId}`;
    const caller = holder.role === 'player' ? await this.#admit(holder, request, context) : holder;
    if (!audience.includes(caller.role))
      throw authRefusal('forbidden', `this call is for the ${audience.join(' or ')}`);
    request.caller = brand === undefined ? caller : await this.#narrowed(caller, brand);
    if (caller.role !== 'player' && request.caller.brand !== undefined && this.#isMarked(WHOLE_DEPLOYMENT, context))
      throw authRefusal('forbidden', 'this call is for a key of the whole deployment, with no brand');
    return true;
  }

  async #holderOf(credential: Credential): Promise<StaffCaller | TokenHolder | undefined> {
    return (await this.keys.holderOf(credential)) ?? this.tokens.holderOf(credential);
  }

  async #narrowed<Who extends { brand?: string }>(who: Who, brand: string | undefined): Promise<Who> {
    if (brand === undefined) return who;
    if (!maySeeBrand(who, parseField(BrandId, brand, 'brand'))) throw noSuchBrand('brand');
    await this.house.brand(brand, 'brand');
    return { ...who, brand };
  }

  async #admit(holder: TokenHolder, request: Request, context: ExecutionContext): Promise<PlayerCaller> {
    const hasExpired = !(clock.nowMs() < holder.valid.untilMs);
    const inGrace = hasExpired ? this.grace.roundAskedFor(holder, context) : undefined;
    if (hasExpired && inGrace === undefined) throw expired();
    const isPlaced = hasShard(holder) && holder.restoreId === this.house.restoreId;
    const player = isPlaced ? holder : { ...holder, shard: await this.shards.home(holder.playerId) };
    const revocations = this.revocations.of(player.shard);
    if (!revocations.isLoaded) await revocations.catchUp();
    if (revocations.isRevoked(player.playerId, player.issuedAtMs)) {
      throw hasExpired ? expired() : authRefusal('token_revoked', 'the token has been revoked');
    }
    await this.rate.count(request.trace.caller);
    // Only a restore can take a brand away.
    if (!this.house.has(player.brand) && !(await this.house.find(player.brand))) throw notValid();
    if (this.house.hasOwnWallet(player.playerId)) request.trace.brand = player.brand;
    if (inGrace !== undefined && !(await this.grace.covers(player, inGrace))) throw expired();
    const { roundId } = player;
    if (
      roundId !== undefined &&
      !(roundId === (request.params.id ?? roundId) && this.#isMarked(OPEN_TO_ROUND_LINK, context))
    )
      throw authRefusal('forbidden', "this token is from a round's link, and can only read that round");
    return player;
  }

  #isMarked(mark: symbol, context: ExecutionContext): boolean {
    return this.reflector.get<true | undefined>(mark, context.getHandler()) ?? false;
  }
}
