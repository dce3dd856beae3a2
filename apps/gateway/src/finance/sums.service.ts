import { Catalogue } from '@croupier/catalogue';
import { FIRST_SHARD, PAGE_PLAYERS, type Page, type Period, type ReportRange } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { BackEnd, type ShardBackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';
import { House } from '../house/house.service.js';
import type { Timeline } from './activity.js';
import { Calendar, type Interval } from './calendar.js';
import { Conversion } from './conversion.js';
import { comparePlayers, cursorAtPlayer, playerAtCursor } from './player-order.js';

/** Of a reporting currency that is only the base of the rates, and so has no decimals of its own. */
const BASE_DECIMALS = 6;

/** Every shard, with its sums brought up to date. If one does not answer, a read fails whole. */
export class Summed {
  constructor(
    private readonly shards: readonly { back: ShardBackEnd; upTo: number; extent: [number, number] | null }[],
  ) {}

  /** All entries lie within it. */
  get extent(): Interval {
    const times = this.shards.flatMap(({ extent }) => extent ?? []);
    return { from: Math.min(...times), to: Math.max(...times) };
  }

  async gather<Row>(read: (back: ShardBackEnd, upTo: number) => Promise<Row[]>): Promise<Row[]> {
    return (await Promise.all(this.shards.map(({ back, upTo }) => read(back, upTo)))).flat();
  }

  /** A page of players' keys. It may be short, or empty, before the end. */
  async players(brand: string | undefined, cursor: string | undefined, active?: Interval): Promise<Page<string>> {
    const after = cursor === undefined ? undefined : playerAtCursor(cursor);
    const pages = await this.gather(async (back) => [
      await back.query('wallet', 'playerKeys', { brand, after, active: active && [active.from, active.to] }),
    ]);
    // Past the first place where a shard stopped, it may have players that it has not named.
    const [reached] = pages.flatMap((page) => page.reached ?? []).sort(comparePlayers);
    const keys = pages.flatMap((page) => page.keys).filter((key) => comparePlayers(key, reached ?? key) <= 0);
    const items = keys.sort(comparePlayers).slice(0, PAGE_PLAYERS);
    const last = keys.length > items.length ? items.at(-1) : reached;
    return { items, next: last === undefined ? null : cursorAtPlayer(last) };
  }
}

@Injectable()
export class SumsService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
    private readonly house: House,
    private readonly catalogue: Catalogue,
  ) {}

  async summed(): Promise<Summed> {
    return new Summed(
      await this.shards.each(async (back) => ({ back, ...(await back.query('wallet', 'summed', {})) })),
    );
  }

  /** A report's periods, and the rates in them if it is converted. */
  async timeline(query: ReportRange & { period: Period; in?: string }): Promise<Timeline & { summed: Summed }> {
    const calendar = new Calendar(query.timeZone);
    const range = calendar.intervalOf(query);
    const summed = await this.summed();
    const periods = calendar.periodsOf(query.period, range, summed.extent);
    const [first, last] = [periods[0], periods.at(-1)];
    if (query.in === undefined || !first || !last) return { summed, periods };

    const history = await this.backEnd.query('wallet', 'rateHistory', { from: first.from, to: last.to });
    const decimals = this.catalogue.currencies.get(query.in)?.decimals ?? BASE_DECIMALS;
    // A shard's sums are cut only at the changes that it has copied and summed, so it must have all of that history.
    const { count } = (await this.house.fresh()).version;
    await this.shards.each(
      async (back, shard) => shard === FIRST_SHARD || back.query('wallet', 'copyHouse', { count }),
    );
    const conversion = new Conversion({ currency: query.in, decimals }, history);
    return { summed: await this.summed(), periods, conversion };
  }
}
