import {
  Activity,
  type ActivityQuery,
  Cursor,
  type LargestWin,
  type LargestWinsQuery,
  type Page,
  parseField,
  type PlayerCount,
  type PlayerCountQuery,
  playerKey,
} from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import { Injectable, type StreamableFile } from '@nestjs/common';
import type { Caller } from '../auth/caller.js';
import { activityRows, boundsOf, inRuns } from './activity.js';
import { csvFile, pagesOf } from './csv.js';
import { ExactSum } from './exact-sum.js';
import { SumsService } from './sums.service.js';

const PAGE_ROWS = 1_000;

const compare = <Value extends string | bigint>(a: Value, b: Value) => Number(a > b) - Number(a < b);

/** What happened in some periods, over all shards. */
@Injectable()
export class ReportsService {
  constructor(private readonly sums: SumsService) {}

  async activity({ brand }: Caller, query: ActivityQuery): Promise<Page<Activity> | StreamableFile> {
    const { by, currency, format } = query;
    const skipped = by === 'player' ? 0 : Number(parseField(Cursor, query.after ?? '0', 'after'));
    const { summed, ...timeline } = await this.sums.timeline(query);
    const rowsOf = (players?: string[]) =>
      activityRows(timeline, by, (bounds, withEarlier) =>
        summed.gather((back) => back.query('wallet', 'sums', { by, brand, currency, players, bounds, withEarlier })),
      );
    const ofPlayers = async (after = query.after): Promise<Page<Activity>> => {
      const [first, last] = [timeline.periods[0], timeline.periods.at(-1)];
      if (!first || !last) return { items: [], next: null };
      const { items: keys, next } = await summed.players(brand, after, { from: first.from, to: last.to });
      const rows = new Map(keys.map((key) => [key, [] as Activity[]]));
      for await (const row of keys.length > 0 ? rowsOf(keys) : [])
        rows.get(playerKey({ brand: row.brand ?? '', playerId: row.playerId ?? '' }))?.push(row);
      return { items: [...rows.values()].flat(), next };
    };
    const pages = by === 'player' ? pagesOf(ofPlayers) : inPages(rowsOf(), skipped);
    if (format === 'csv') return csvFile('activity', Object.keys(Activity.shape), pages);
    return (await pages.next()).value ?? { items: [], next: null };
  }

  /** A player is on one shard, so the shards' counts add up. */
  async players({ brand }: Caller, query: PlayerCountQuery): Promise<Page<PlayerCount>> {
    const { summed, periods } = await this.sums.timeline(query);
    const counts = new Map<number | undefined, number>();
    for (const bounds of inRuns(boundsOf(periods))) {
      const input = { brand, currency: query.currency, bounds };
      for (const { span, players } of await summed.gather((back) => back.query('wallet', 'playerCounts', input)))
        counts.set(bounds[span], (counts.get(bounds[span]) ?? 0) + players);
    }
    const items = periods.map(({ name, to }) => ({ period: name, players: counts.get(to) ?? 0 }));
    return { items: items.filter(({ players }) => players > 0), next: null };
  }

  async largestWins({ brand }: Caller, query: LargestWinsQuery): Promise<Page<LargestWin>> {
    const { currency, limit } = query;
    const { summed, periods, conversion } = await this.sums.timeline({ ...query, period: 'all' });
    const [range] = periods;
    if (!range) return { items: [], next: null };
    const input = { brand, currency, limit, from: range.from, to: range.to };
    const wins = (await summed.gather((back) => back.query('wallet', 'wins', input)))
      .sort(
        (a, b) =>
          compare(a.currency, b.currency) ||
          compare(unitsOf(b.payout), unitsOf(a.payout)) ||
          compare(a.settledAt, b.settledAt),
      )
      .filter((win, i, all) => all[i - limit]?.currency !== win.currency);
    if (!conversion) return { items: wins.map((win) => ({ ...win, worth: null })), next: null };

    const valued = wins.map((win) => {
      const factor = conversion.factorAt(Date.parse(win.settledAt), { ...win, decimals: decimalsOf(win.payout) });
      return { win, units: new ExactSum().add(unitsOf(win.payout), factor).rounded() };
    });
    const items = valued
      .sort((a, b) => compare(b.units, a.units))
      .slice(0, limit)
      .map(({ win, units }) => ({ ...win, worth: formatAmount(units, conversion.into.decimals) }));
    return { items, next: null };
  }
}

/** The cursor counts the rows before its page. */
async function* inPages<Row>(rows: AsyncIterable<Row>, skipped: number): AsyncGenerator<Page<Row>, void> {
  let [items, count] = [[] as Row[], 0];
  for await (const row of rows) {
    if (items.length === PAGE_ROWS) {
      yield { items, next: String(count) };
      items = [];
    }
    if (count++ >= skipped) items.push(row);
  }
  yield { items, next: null };
}
