import { type ChangeRecord, CONTROLS, type ControlValue } from '@croupier/contracts';
import { MAX_TOKEN_SECONDS, repeat, type Stop } from '@croupier/platform';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Services } from '../services.js';

const REST_MS = 1_000;
const PAGE_CHANGES = 200;

/**
 * The house's controls and the revocations of tokens, as this gateway last heard of them. It follows the wallet, so that
 * checking a token takes no look-up. The wallet alone enforces the rest.
 */
@Injectable()
export class KnownControls implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #house = new Map<string, ChangeRecord>();
  readonly #revokedAtMs = new Map<string, number>();
  #after?: string;
  #hasCaughtUp = false;
  #following?: Promise<void>;
  #stop?: Stop;

  constructor(private readonly services: Services) {}

  onApplicationBootstrap(): void {
    this.#stop = repeat('following the controls', REST_MS, () => this.#follow());
  }

  /** A read that is under way is not waited for: it ends with the requester. */
  onModuleDestroy(): void {
    void this.#stop?.();
  }

  /** A new gateway accepts no token until it knows which are revoked. */
  get loading(): Promise<void> | undefined {
    return this.#hasCaughtUp ? undefined : this.#follow();
  }

  isRevoked(playerId: string, issuedAtMs: number): boolean {
    return issuedAtMs <= (this.#revokedAtMs.get(playerId) ?? -1);
  }

  ofHouse(control: string): ControlValue {
    return this.#house.get(control)?.new ?? null;
  }

  learn(change: ChangeRecord): void {
    const { playerId, control, changedAt } = change;
    if (playerId === null && changedAt >= (this.#house.get(control)?.changedAt ?? '')) this.#house.set(control, change);
    if (playerId === null || control !== CONTROLS.tokensRevokedAt || typeof change.new !== 'string') return;
    const revokedAtMs = Math.max(Date.parse(change.new), this.#revokedAtMs.get(playerId) ?? 0);
    // Deleted first, so that the map stays in order of age.
    this.#revokedAtMs.delete(playerId);
    this.#revokedAtMs.set(playerId, revokedAtMs);
  }

  #follow(): Promise<void> {
    return (this.#following ??= this.#catchUp().finally(() => (this.#following = undefined)));
  }

  async #catchUp(): Promise<void> {
    const oldestTokenMs = Date.now() - MAX_TOKEN_SECONDS * 1000;
    const query = { limit: PAGE_CHANGES, revokedSince: new Date(oldestTokenMs).toISOString() };
    for (let isFull = true; isFull;) {
      const { items, next } = await this.services.query('wallet', 'changes', { ...query, after: this.#after });
      for (const change of items) this.learn(change);
      [this.#after, isFull] = [next ?? undefined, items.length === PAGE_CHANGES];
    }
    this.#hasCaughtUp = true;
    for (const [playerId, revokedAtMs] of this.#revokedAtMs) {
      if (revokedAtMs >= oldestTokenMs) break;
      this.#revokedAtMs.delete(playerId);
    }
  }
}
