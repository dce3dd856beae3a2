import { Refusal, SERVICES } from '@croupier/contracts';
import { withTrace } from '@croupier/telemetry';
import { Injectable } from '@nestjs/common';
import { BackEnd } from '../back-end/back-end.service.js';
import { House } from '../house/house.service.js';
import { Drain } from '../http/drain.service.js';

const PING_TIMEOUT_MS = 2_000;

@Injectable()
export class HealthService {
  /** Anyone may ask, so callers at the same time share one round of pings. */
  #checking?: Promise<string[]>;

  constructor(
    private readonly backEnd: BackEnd,
    private readonly drain: Drain,
    private readonly house: House,
  ) {}

  async requireReady(): Promise<void> {
    if (this.drain.begun) throw new Refusal({ code: 'unavailable', detail: 'not ready: shutting down' });
    this.#checking ??= withTrace({}, () => this.#silentServices()).finally(() => (this.#checking = undefined));
    const silent = await this.#checking;
    if (silent.length > 0) throw new Refusal({ code: 'unavailable', detail: `not ready: ${silent.join(', ')}` });
  }

  /** Empty as soon as one shard is whole, since its players can be served. Otherwise, what the first shard lacks. */
  async #silentServices(): Promise<string[]> {
    const checks = this.house.shards.map((shard) => this.#silentOn(shard));
    const ifWhole = async (check: Promise<string[]>) => ((await check).length === 0 ? [] : Promise.reject(new Error()));
    return Promise.any(checks.map(ifWhole)).catch(async () => (await checks[0]) ?? []);
  }

  async #silentOn(shard: number): Promise<string[]> {
    const pings = SERVICES.map((service) => this.backEnd.of(shard).query(service, 'ping', {}, PING_TIMEOUT_MS));
    const answers = await Promise.allSettled(pings);
    return SERVICES.filter((_service, i) => answers[i]?.status === 'rejected');
  }
}
