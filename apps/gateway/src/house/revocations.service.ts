import { Refusal } from '@croupier/contracts';
import { MAX_TOKEN_SECONDS } from '@croupier/settings';
import { withTrace } from '@croupier/telemetry';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { GRACE_MS } from '../auth/grace.service.js';
import { BackEnd, type ShardBackEnd } from '../back-end/back-end.service.js';

const PAGE_ITEMS = 200;
const MAX_TOKEN_MS = MAX_TOKEN_SECONDS * 1000 + GRACE_MS;

/** The gateway follows each wallet's revocations, so that checking a token takes no look-up. */
@Injectable()
export class Revocations {
  readonly #shards = new Map<number, ShardRevocations>();

  constructor(private readonly backEnd: BackEnd) {}

  of(shard: number): ShardRevocations {
    let revocations = this.#shards.get(shard);
    if (!revocations) this.#shards.set(shard, (revocations = new ShardRevocations(this.backEnd.of(shard))));
    return revocations;
  }
}

class ShardRevocations {
  /** A new gateway accepts no token of this shard's players until it knows which are revoked. */
  isLoaded = false;
  /** By player, the latest. `heardMs` is by the monotonic clock. */
  readonly #latest = new Map<string, { atMs: number; heardMs: number }>();
  /** Earlier revocations have not been asked for: the tokens that they ended have expired. */
  #sinceMs = Infinity;
  #after?: string;
  #following?: Promise<void>;

  constructor(private readonly backEnd: ShardBackEnd) {}

  isRevoked(playerId: string, issuedAtMs: number): boolean {
    return issuedAtMs <= (this.#latest.get(playerId)?.atMs ?? -1);
  }

  learn(playerId: string, revokedAt: string): void {
    const atMs = Math.max(Date.parse(revokedAt), this.#latest.get(playerId)?.atMs ?? 0);
    // Deleted first, so that the map stays in order of age.
    this.#latest.delete(playerId);
    this.#latest.set(playerId, { atMs, heardMs: performance.now() });
  }

  /** Callers at the same time share one read. */
  catchUp(): Promise<void> {
    return (this.#following ??= withTrace({}, () =>
      this.#read()
        .catch((error: unknown) => this.#startAgainIfLost(error))
        .finally(() => (this.#following = undefined)),
    ));
  }

  /** After a restore, the revocations are as the backup had them, here as in a gateway that has just started. */
  #startAgainIfLost(error: unknown): Promise<void> {
    if (!(error instanceof Refusal && error.problem.code === 'unknown_cursor')) throw error;
    [this.#after, this.isLoaded] = [undefined, false];
    this.#latest.clear();
    return this.#read();
  }

  async #read(): Promise<void> {
    const oldestTokenMs = clock.nowMs() - MAX_TOKEN_MS;
    // If the clock has gone back, tokens that had expired are alive again, and their revocations are needed.
    if (oldestTokenMs < this.#sinceMs) [this.#sinceMs, this.#after] = [oldestTokenMs, undefined];
    const query = { limit: PAGE_ITEMS, since: new Date(this.#sinceMs).toISOString() };
    for (let isFull = true; isFull;) {
      const { items, next } = await this.backEnd.query('wallet', 'revocations', { ...query, after: this.#after });
      for (const { playerId, revokedAt } of items) this.learn(playerId, revokedAt);
      [this.#after, isFull] = [next, items.length === PAGE_ITEMS];
    }
    this.isLoaded = true;
    for (const [playerId, { heardMs }] of this.#latest) {
      if (performance.now() - heardMs <= MAX_TOKEN_MS) break;
      this.#latest.delete(playerId);
    }
  }
}
