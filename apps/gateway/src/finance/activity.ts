/** Turns the shards' sums into the rows of the activity report. */
import { type Activity, type Grouping, MAX_SPANS, playerWithKey, SUMMED_FLOWS, type SumRow } from '@croupier/contracts';
import { formatAmount } from '@croupier/money';
import type { NamedPeriod } from './calendar.js';
import type { Conversion, Unit } from './conversion.js';
import { ExactSum, ONE } from './exact-sum.js';

export interface Timeline {
  readonly periods: readonly NamedPeriod[];
  readonly conversion?: Conversion;
}

/** All shards' sums between some bounds. */
export type ReadSums = (bounds: number[], withEarlier: boolean) => Promise<SumRow[]>;

type Amount = (typeof SUMMED_FLOWS)[number] | 'revenue' | 'openStakes' | 'playerLiability';

/** What a group holds in one currency. */
interface Held extends Unit {
  available: bigint;
  inPlay: bigint;
}

/** Some bounds in runs that one query can take, each starting where the last one ended. */
export function* inRuns(bounds: readonly number[]): Generator<number[]> {
  for (let i = 0; i < bounds.length - 1; i += MAX_SPANS) yield bounds.slice(i, i + MAX_SPANS + 1);
}

export const boundsOf = (periods: readonly NamedPeriod[]) => [
  ...periods.slice(0, 1).map(({ from }) => from),
  ...periods.map(({ to }) => to),
];

/** In the order of period, currency and group. A group has a row for each period in which its money moved. */
export async function* activityRows(
  { periods, conversion }: Timeline,
  by: Grouping['by'],
  read: ReadSums,
): AsyncGenerator<Activity> {
  if (periods.length === 0) return;
  const ends = new Map(periods.map((period) => [period.to, period]));
  const bounds = [...new Set([...boundsOf(periods), ...(conversion?.changes ?? [])])].sort((a, b) => a - b);
  const tally = new Tally(by, conversion);
  for (const run of inRuns(bounds)) {
    const spans = run.map((): SumRow[] => []);
    for (const row of await read(run, run[0] === bounds[0])) spans[row.span]?.push(row);
    for (const [span, end] of run.entries()) {
      const start = run[span - 1];
      for (const row of spans[span] ?? []) tally.add(row, start);
      const period = start === undefined ? undefined : ends.get(end);
      if (period) yield* tally.close(period);
    }
  }
}

/** One row of the period that is being added up. */
class Totals {
  readonly counts = { rounds: 0, voids: 0, freeRounds: 0 };
  readonly #sums = new Map<Amount, ExactSum>();

  constructor(
    readonly group: string,
    readonly unit: Unit,
  ) {}

  sum(name: Amount): ExactSum {
    const sum = this.#sums.get(name) ?? new ExactSum();
    this.#sums.set(name, sum);
    return sum;
  }
}

class Tally {
  /** By group and then currency, from the ledger's start. */
  readonly #held = new Map<string, Map<string, Held>>();
  readonly #rows = new Map<string, Totals>();

  constructor(
    private readonly by: Grouping['by'],
    private readonly conversion?: Conversion,
  ) {}

  /** Without a time, the sums are from before the first period, and only the closing figures run on from them. */
  add(row: SumRow, time: number | undefined): void {
    const { group, currency, decimals } = row;
    const ofGroup = this.#held.get(group) ?? new Map<string, Held>();
    const held = ofGroup.get(currency) ?? { currency, decimals, available: 0n, inPlay: 0n };
    this.#held.set(group, ofGroup.set(currency, held));
    held.available += BigInt(row.available);
    held.inPlay += BigInt(row.inPlay);
    if (time === undefined) return;

    const unit = this.conversion?.into ?? held;
    const key = `${unit.currency} ${group}`;
    const totals = this.#rows.get(key) ?? new Totals(group, unit);
    this.#rows.set(key, totals);
    for (const name of ['rounds', 'voids', 'freeRounds'] as const) totals.counts[name] += Number(row[name]);
    const flows = SUMMED_FLOWS.map((name): [Amount, bigint] => [name, BigInt(row[name])]);
    this.#count(totals, row, time, [...flows, ['revenue', BigInt(row.turnover) - BigInt(row.payouts)]]);
  }

  *close({ name, to }: NamedPeriod): Generator<Activity> {
    const rows = [...this.#rows].sort(([a], [b]) => (a < b ? -1 : 1));
    this.#rows.clear();
    for (const [, totals] of rows) {
      for (const held of this.#held.get(totals.group)?.values() ?? []) {
        if (!this.conversion && held.currency !== totals.unit.currency) continue;
        const liability = this.by === 'game' ? 0n : held.available + held.inPlay;
        this.#count(totals, held, to - 1, [
          ['openStakes', held.inPlay],
          ['playerLiability', liability],
        ]);
      }
      yield show(name, this.by, totals);
    }
  }

  /** Nothing is worth nothing at any rate, so it needs none. */
  #count(totals: Totals, unit: Unit, time: number, amounts: [Amount, bigint][]): void {
    const some = amounts.filter(([, units]) => units !== 0n);
    const factor = some.length > 0 && this.conversion ? this.conversion.factorAt(time, unit) : ONE;
    for (const [name, units] of some) totals.sum(name).add(units, factor);
  }
}

/** Whose a group is, for a row's `brand` and `playerId`. */
export function ownerOf(by: Grouping['by'], group: string): { brand: string | null; playerId: string | null } {
  return by === 'player' ? playerWithKey(group) : { brand: by === 'brand' ? group : null, playerId: null };
}

function show(period: string, by: Grouping['by'], totals: Totals): Activity {
  const { group, unit, counts } = totals;
  const amount = (name: Amount) => formatAmount(totals.sum(name).rounded(), unit.decimals);
  const ofCurrency = (name: Amount) => (by === 'game' ? null : amount(name));
  return {
    period,
    currency: unit.currency,
    game: by === 'game' ? group : null,
    rounds: counts.rounds,
    turnover: amount('turnover'),
    payouts: amount('payouts'),
    revenue: amount('revenue'),
    voids: counts.voids,
    openStakes: amount('openStakes'),
    deposits: ofCurrency('deposits'),
    withdrawals: ofCurrency('withdrawals'),
    adjustments: ofCurrency('adjustments'),
    playerLiability: ofCurrency('playerLiability'),
    rounding: amount('rounding'),
    freeRounds: counts.freeRounds,
    freeStakes: amount('freeStakes'),
    freePayouts: amount('freePayouts'),
    walletDebits: ofCurrency('walletDebits'),
    walletCredits: ofCurrency('walletCredits'),
    ...ownerOf(by, group),
  };
}
