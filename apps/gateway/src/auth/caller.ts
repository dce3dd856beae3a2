import {
  type Author,
  brandOf,
  DEFAULT_BRAND,
  playerKey,
  playerWithKey,
  STAFF_ROLES,
  type StaffRole,
} from '@croupier/contracts';
import { applyDecorators, createParamDecorator, type ExecutionContext, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth, ApiExtension } from '@nestjs/swagger';

/** Those who come with a key. Only the operator can change anything. */
export const STAFF = STAFF_ROLES;

export type Caller = StaffCaller | PlayerCaller;

export interface StaffCaller {
  readonly role: StaffRole;
  readonly keyId: string;
  /** None for a key of the whole deployment, unless `?brand=` has narrowed it. */
  readonly brand?: string;
}

/** What a token's holder is limited to, and what its brand's wallet is told. */
export interface SessionTerms {
  readonly currency?: string;
  readonly walletToken?: string;
  /** The one that was launched. */
  readonly game?: string;
  /** It can only read this round. */
  readonly roundId?: string;
}

export interface TokenHolder extends SessionTerms {
  readonly role: 'player';
  /** The player's key. */
  readonly playerId: string;
  readonly brand: string;
  /** A token from before there were shards has none. */
  readonly shard?: number;
  /** The house's, when the token was made. Under another, its shard is asked for again. */
  readonly restoreId?: string;
  /** The token's place among its player's revocations. */
  readonly issuedAtMs: number;
  /** The token's life, by the clock. */
  readonly valid: { readonly fromMs: number; readonly untilMs: number };
}

export interface PlayerCaller extends TokenHolder {
  readonly shard: number;
}

export type Audience = Caller['role'] | 'anyone';

export interface Authenticated {
  caller?: Caller;
  visitor?: Visitor;
}

/** Who an open route is answering, as far as a token, a key or `?brand=` says. It has proved nothing. */
export interface Visitor {
  readonly role?: Caller['role'];
  readonly brand?: string;
  readonly playerId?: string;
}

export const AUDIENCE = Symbol('audience');

/** Who may call a route. A route that does not say is closed to all. */
export function Allow(...audience: Audience[]): MethodDecorator {
  const schemes = audience.filter((role) => role !== 'anyone').map((role) => ApiBearerAuth(role));
  return applyDecorators(SetMetadata(AUDIENCE, audience), ...schemes);
}

export const WHOLE_DEPLOYMENT = Symbol('whole deployment');

/** Closes a route to a brand's keys, because it shows or changes what all brands share. */
export const WholeDeployment = (): MethodDecorator =>
  applyDecorators(SetMetadata(WHOLE_DEPLOYMENT, true), ApiExtension('x-whole-deployment', true));

export const OPEN_TO_ROUND_LINK = Symbol('open to a round link');

/** Lets the token of a round's link call a route, if `:id` is its round. A route with no `:id` must check for itself. */
export const OpenToRoundLink = (): MethodDecorator => SetMetadata(OPEN_TO_ROUND_LINK, true);

export const VARIES_BY_BRAND = Symbol('varies by brand');

/** Gives an open route its `@CurrentVisitor()`. */
export const VariesByBrand = (): MethodDecorator => SetMetadata(VARIES_BY_BRAND, true);

export const CurrentVisitor = createParamDecorator(
  (_data: unknown, context) => context.switchToHttp().getRequest<Authenticated>().visitor,
);

const callerOf = (context: ExecutionContext) => context.switchToHttp().getRequest<Authenticated>().caller;

export const CurrentCaller = createParamDecorator((_data: unknown, context) => callerOf(context));

/** The calling player, on a route that only players may call. */
export const CurrentPlayer = createParamDecorator((_data: unknown, context) => {
  const caller = callerOf(context);
  if (caller?.role !== 'player') throw new Error('this route must allow only players');
  return caller;
});

/** The key of the player whom a caller means by an id. A key of the whole deployment means the default brand's. */
export function keyFor(caller: Caller, playerId: string): string {
  // A guest's key does not follow from its id alone.
  if (caller.role === 'player' && playerWithKey(caller.playerId).playerId === playerId) return caller.playerId;
  return playerKey({ brand: caller.brand ?? DEFAULT_BRAND, playerId });
}

export function maySee(caller: Caller, ownerKey: string): boolean {
  return caller.role === 'player' ? caller.playerId === ownerKey : maySeeBrand(caller, brandOf(ownerKey));
}

export function maySeeBrand(caller: Visitor, brand: string): boolean {
  return (caller.brand ?? brand) === brand;
}

/** For the record of a change. */
export function authorOf(caller: Caller, actor?: string): Author {
  if (caller.role === 'player') return { role: 'player' };
  if (caller.role !== 'operator') throw new Error('this route must allow no reader');
  return { role: 'operator', keyId: caller.keyId, actor };
}
