import { brandOf, type Session } from '@croupier/contracts';
import { Sealer } from '@croupier/crypto';
import { Settings } from '@croupier/settings';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { createSigner, createVerifier } from 'fast-jwt';
import { LRUCache } from 'lru-cache';
import { BackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';
import { House } from '../house/house.service.js';
import type { SessionTerms, TokenHolder } from './caller.js';
import { type Credential, credentialIn } from './credential.js';

interface Claims {
  sub: string;
  iat?: number;
  exp: number;
  /** Places the token among its player's revocations: one that is dated at or after it ends the token. */
  ims: number;
  shard?: number;
  restore?: string;
  currency?: string;
  game?: string;
  round?: string;
  /** The session's name in the brand's wallet. It is sealed, since anyone who has a token can read its claims. */
  wallet?: string;
}

/** Where a new token of a player's stands. */
interface Standing {
  readonly shard: number;
  readonly restoreId: string | undefined;
  readonly issuedAtMs: number;
}

const walletContext = (playerId: string) => `wallet token of ${playerId}`;

/** Player tokens are JWTs under a key that all gateways share, so any replica knows any player without a look-up. */
@Injectable()
export class Tokens {
  /** Tokens that have been verified, by digest. A player sends the same one with every bet. */
  readonly #verified = new LRUCache<string, TokenHolder>({ max: 20_000 });
  readonly #lifeSeconds: number;
  readonly #sign: (claims: Claims) => string;
  /** The current key's first. */
  readonly #verifiers: ((token: string) => Claims)[];
  readonly #sealer: Sealer;

  constructor(
    settings: Settings,
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
    private readonly house: House,
  ) {
    const keys = settings.get('CROUPIER_TOKEN_KEY');
    this.#lifeSeconds = settings.get('CROUPIER_TOKEN_SECONDS');
    this.#sealer = new Sealer(keys);
    this.#sign = createSigner({ key: Buffer.from(keys[0], 'hex'), algorithm: 'HS256' });
    this.#verifiers = keys.map((key) =>
      createVerifier({
        key: Buffer.from(key, 'hex'),
        algorithms: ['HS256'],
        requiredClaims: ['sub', 'exp', 'ims'],
        ignoreExpiration: true,
      }),
    );
  }

  async issue(playerId: string, terms: SessionTerms = {}): Promise<Session> {
    return this.sign(playerId, await this.standingOf(playerId), terms);
  }

  /** A token comes just after the player's last revocation, so the next one ends it, whatever any clock says. */
  async standingOf(playerId: string): Promise<Standing> {
    const { restoreId } = this.house;
    const shard = await this.shards.home(playerId);
    const revokedAt = await this.backEnd.of(shard).query('wallet', 'lastRevocation', { playerId });
    return { shard, restoreId, issuedAtMs: revokedAt === null ? 0 : Date.parse(revokedAt) + 1 };
  }

  sign(
    sub: string,
    { shard, restoreId: restore, issuedAtMs: ims }: Standing,
    terms: SessionTerms,
    maxSeconds = Infinity,
  ): Session {
    const { currency, game, roundId: round, walletToken } = terms;
    const seconds = clock.nowMs() / 1000;
    const exp = Math.ceil(seconds) + Math.min(this.#lifeSeconds, maxSeconds);
    const wallet = walletToken && this.#sealer.seal(Buffer.from(walletToken), walletContext(sub));
    const token = this.#sign({
      sub,
      iat: Math.floor(seconds),
      exp,
      ims,
      shard,
      restore,
      currency,
      game,
      round,
      wallet,
    });
    return { token, expiresAt: new Date(exp * 1000).toISOString() };
  }

  /** Without the work of verifying it. */
  knownHolderOf({ digest }: Credential): TokenHolder | undefined {
    return this.#verified.get(digest);
  }

  /** A token that has expired still names its player. */
  holderOf(credential: Credential): TokenHolder | undefined {
    const known = this.knownHolderOf(credential);
    if (known) return known;
    for (const verify of this.#verifiers) {
      try {
        const holder = this.#read(verify(credential.text));
        this.#verified.set(credential.digest, holder);
        return holder;
      } catch {
        // An earlier key may have signed it.
      }
    }
    return undefined;
  }

  shardIn(authorization: string | undefined): number | undefined {
    const credential = credentialIn(authorization);
    return credential && this.holderOf(credential)?.shard;
  }

  #read({ sub, iat = 0, exp, ims, shard, restore, currency, game, round, wallet }: Claims): TokenHolder {
    return {
      role: 'player',
      playerId: sub,
      brand: brandOf(sub),
      shard,
      restoreId: restore,
      issuedAtMs: ims,
      valid: { fromMs: iat * 1000, untilMs: exp * 1000 },
      currency,
      game,
      roundId: round,
      walletToken: wallet && Buffer.from(this.#sealer.open(wallet, walletContext(sub))).toString(),
    };
  }
}
