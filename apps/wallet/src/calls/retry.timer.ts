import { Timers } from '@croupier/messaging';
import { SampledGauge } from '@croupier/telemetry';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { HouseRepository } from '../house/house.repository.js';
import { WalletCaller } from './caller.service.js';
import { CallsRepository } from './calls.repository.js';
import { Links } from './links.service.js';

const REST_MS = 1_000;

/** For each brand in each run, so that a backlog leaves room for new bets. */
const MOST_CALLS = 200;

const GAUGES = {
  retrying: new SampledGauge('wallet_calls_retrying', "Calls that a brand's wallet has failed to answer", 'brand'),
  refused: new SampledGauge('wallet_calls_refused', "Wins and rollbacks that a brand's wallet has refused", 'brand'),
};

/** Sends the calls again that have failed, or whose sender has died. */
@Injectable()
export class RetryTimer implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #watches = new Map<string, (() => void)[]>();

  constructor(
    private readonly timers: Timers,
    private readonly house: HouseRepository,
    private readonly links: Links,
    private readonly repository: CallsRepository,
    private readonly caller: WalletCaller,
  ) {}

  onApplicationBootstrap(): void {
    this.timers.repeat("calling the brands' wallets again", REST_MS, () => this.#run());
  }

  onModuleDestroy(): void {
    for (const end of [...this.#watches.values()].flat()) end();
  }

  async #run(): Promise<void> {
    const brands = (await this.house.brands()).filter(({ wallet }) => wallet !== null);
    const due = brands.length > 0 ? await this.repository.brandsWithDueCalls() : [];
    for (const brand of brands) {
      this.#watch(brand.id);
      const wallet = this.links.of(brand);
      if (!due.includes(brand.id) || !wallet?.admit()) continue;
      for (const call of await this.repository.lease(brand.id, MOST_CALLS)) this.caller.start(wallet, call);
    }
  }

  #watch(brand: string): void {
    if (this.#watches.has(brand)) return;
    const watch = (status: keyof typeof GAUGES) =>
      GAUGES[status].watch(brand, async () => (await this.repository.health(brand))[0]?.[status] ?? 0);
    this.#watches.set(brand, [watch('retrying'), watch('refused')]);
  }
}
