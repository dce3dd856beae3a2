import {
  type CopiedChange,
  type Fact,
  FIRST_SHARD,
  HOUSE_STREAM,
  type HouseChange,
  type HouseVersion,
} from '@croupier/contracts';
import { Requester, Timers } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { log, SampledGauge, withTrace } from '@croupier/telemetry';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { LedgerRepository } from '../ledger/ledger.repository.js';
import { HouseRepository } from './house.repository.js';

const REST_MS = 500;
const TIMEOUT_MS = 1_000;

/** More than a rest and a timeout, and less than a gateway waits for a silent shard before it acknowledges a change. */
const FRESH_MS = 2_000;

const age = new SampledGauge('house_copy_age_seconds', "How long ago this shard last had all of the house's changes");

/** Keeps this shard's copy of the house's changes. It does nothing on the first shard, where they are made. */
@Injectable()
export class HouseCopier implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #isFirst: boolean;
  /** By the monotonic clock: when a try last ended, and when one last found nothing more. */
  #triedAtMs = -Infinity;
  #wholeAtMs = performance.now();
  #copying?: Promise<void>;
  #endWatch?: () => void;

  constructor(
    settings: Settings,
    private readonly requester: Requester,
    private readonly timers: Timers,
    private readonly house: HouseRepository,
    private readonly ledger: LedgerRepository,
  ) {
    this.#isFirst = settings.get('CROUPIER_SHARD') === FIRST_SHARD;
  }

  onApplicationBootstrap(): void {
    if (this.#isFirst) return;
    this.timers.repeat("copying the house's changes", REST_MS, () => this.#copy());
    this.#endWatch = age.watch('wallet', () => Promise.resolve((performance.now() - this.#wholeAtMs) / 1000));
  }

  onModuleDestroy(): void {
    this.#endWatch?.();
  }

  /** A shard that was stopped or frozen asks before it takes a bet, but does not wait for one that is down. */
  async beforeBatch(): Promise<void> {
    if (!this.#isFirst && performance.now() - this.#triedAtMs > FRESH_MS) await this.#copy();
  }

  /** False if the first shard did not give that many. */
  async reach(count: number): Promise<boolean> {
    // A try that is under way may have asked before the change was made.
    for (let tries = 0; (await this.house.version()).count < count; tries++) {
      if (this.#isFirst || tries === 2) return false;
      await this.#copy();
    }
    return true;
  }

  /** Adds the changes that follow a version, unless another replica has added any since. */
  append(after: HouseVersion, changes: readonly CopiedChange[]): Promise<void> {
    return this.ledger.change([], (wallets) => {
      if (wallets.house.version.count !== after.count) return;
      for (const { type, time, data, ...secrets } of changes) {
        const madeAt = data.madeAt ?? time;
        wallets.record(HOUSE_STREAM, { type, data: { ...data, madeAt } } as Fact<HouseChange>, madeAt);
        if ('brand' in data) wallets.house.keepSecrets(data.brand.id, secrets);
      }
    });
  }

  #copy(): Promise<void> {
    return (this.#copying ??= withTrace({}, () => this.#copyAll()).finally(() => (this.#copying = undefined)));
  }

  async #copyAll(): Promise<void> {
    for (;;) {
      const after = await this.house.version();
      const askedAtMs = performance.now();
      const answer = await this.requester.of(FIRST_SHARD).query('wallet', 'houseChanges', { after }, TIMEOUT_MS);
      const changes = 'value' in answer ? answer.value : undefined;
      if (changes?.length) await this.append(after, changes);
      // This process may have been frozen while it waited, and then the answer is old.
      else if (performance.now() - askedAtMs < TIMEOUT_MS + REST_MS) {
        this.#triedAtMs = performance.now();
        if (changes) this.#wholeAtMs = this.#triedAtMs;
        if (changes === null)
          log.error(after, 'the first shard has lost changes that this one has: run "croupier recover --shard 1"');
        return;
      }
    }
  }
}
