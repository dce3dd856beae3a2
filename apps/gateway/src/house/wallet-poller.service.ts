import { FIRST_SHARD } from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { Requester } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { log } from '@croupier/telemetry';
import { clock, repeat, type Stop } from '@croupier/time';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { BackEnd } from '../back-end/back-end.service.js';
import { House } from './house.service.js';
import { Revocations } from './revocations.service.js';
import { settledWithin } from './shared-read.js';

const REST_MS = 1_000;
const TIME_TIMEOUT_MS = 2_000;

/** All that an idle gateway does. It asks a shard its questions together, so that they travel in one batch. */
@Injectable()
export class WalletPoller implements OnApplicationBootstrap, OnApplicationShutdown {
  #stop?: Stop;
  /** The shards whose last poll is still under way. None waits for another. */
  readonly #busy = new Set<number>();

  constructor(
    private readonly backEnd: BackEnd,
    private readonly requester: Requester,
    private readonly house: House,
    private readonly revocations: Revocations,
    private readonly settings: Settings,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    // The next poll reports a failure.
    await settledWithin(Promise.all([this.#readClock(), this.house.read(FIRST_SHARD)]), TIME_TIMEOUT_MS);
    this.#stop = repeat('looking for shards', REST_MS, () => this.#pollAll());
  }

  /** A poll that is under way is not waited for: it ends with the requester. */
  onApplicationShutdown(): void {
    void this.#stop?.();
  }

  async #pollAll(): Promise<void> {
    for (const shard of this.house.shards) if (!this.#busy.has(shard)) void this.#poll(shard);
    // With the first shard down since the start, only the broker can say which others there are.
    if (!this.house.isKnown) for (const shard of await this.requester.shards()) this.house.meet(shard);
  }

  async #poll(shard: number): Promise<void> {
    this.#busy.add(shard);
    const reads = [this.house.read(shard), this.revocations.of(shard).catchUp()];
    if (shard === FIRST_SHARD) reads.push(this.#readClock());
    await Promise.all(reads).catch((error: unknown) =>
      log.warn({ shard, cause: messageOf(error) }, 'polling the wallet failed'),
    );
    this.#busy.delete(shard);
  }

  /** A gateway has no database, so it takes that one's time from the wallet, unless a service beside it keeps the clock. */
  async #readClock(): Promise<void> {
    if (clock.isFollowing) return;
    const stepMs = this.settings.get('CROUPIER_CLOCK_STEP_SECONDS') * 1000;
    await clock.read(() => this.backEnd.query('wallet', 'time', {}, TIME_TIMEOUT_MS), stepMs);
  }
}
