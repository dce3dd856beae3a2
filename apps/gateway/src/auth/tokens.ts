import type { Session } from '@croupier/contracts';
import { codeOf, Settings, UsageError } from '@croupier/platform';
import { Injectable } from '@nestjs/common';
import { createSigner, createVerifier, TokenError } from 'fast-jwt';
import { createHash, timingSafeEqual } from 'node:crypto';
import { Refusal } from '../http/outcomes.js';
import type { Caller } from './caller.js';

const digest = (text: string) => createHash('sha256').update(text).digest();

/** Player tokens are JWTs under a key that all gateways share, so any replica knows any player without a look-up. */
@Injectable()
export class Tokens {
  readonly #operatorKeyDigest: Buffer;
  readonly #auditorKeyDigest?: Buffer;
  readonly #lifeSeconds: number;
  readonly #sign: (claims: { sub: string; exp: number }) => string;
  readonly #verify: (token: string) => { sub: string };

  constructor(settings: Settings) {
    const key = Buffer.from(settings.get('CROUPIER_TOKEN_KEY'), 'hex');
    this.#operatorKeyDigest = digest(settings.get('CROUPIER_OPERATOR_KEY'));
    if (settings.has('CROUPIER_AUDITOR_KEY')) this.#auditorKeyDigest = digest(settings.get('CROUPIER_AUDITOR_KEY'));
    if (this.#auditorKeyDigest?.equals(this.#operatorKeyDigest)) {
      throw new UsageError('CROUPIER_AUDITOR_KEY must not be the operator key, which can move money');
    }
    this.#lifeSeconds = settings.get('CROUPIER_TOKEN_SECONDS');
    this.#sign = createSigner({ key, algorithm: 'HS256' });
    this.#verify = createVerifier({ key, algorithms: ['HS256'], requiredClaims: ['sub', 'exp'] });
  }

  issue(playerId: string): Session {
    const exp = Math.ceil(Date.now() / 1000) + this.#lifeSeconds;
    return { token: this.#sign({ sub: playerId, exp }), expiresAt: new Date(exp * 1000).toISOString() };
  }

  identify(authorization: string | undefined): Caller {
    const credential = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
    if (credential === undefined) throw refusal('unauthenticated', 'must be "Bearer" and a token or key');
    const given = digest(credential);
    if (timingSafeEqual(given, this.#operatorKeyDigest)) return { role: 'operator' };
    if (this.#auditorKeyDigest && timingSafeEqual(given, this.#auditorKeyDigest)) return { role: 'auditor' };
    try {
      return { role: 'player', playerId: this.#verify(credential).sub };
    } catch (error) {
      if (codeOf(error) === TokenError.codes.expired) throw refusal('token_expired', 'the token has expired');
      throw refusal('unauthenticated', 'the token or key is not valid');
    }
  }
}

function refusal(code: 'unauthenticated' | 'token_expired', fault: string): Refusal {
  return new Refusal({ code, field: 'Authorization', detail: `Authorization: ${fault}` });
}
