/**
 * The sums that reports read. A slot is a quarter hour, on which every time zone's day begins, cut again at each change of
 * the rates. So any period is a whole number of slots, and each slot has one set of rates.
 */
import type { Figure } from '@croupier/contracts';
import { brandIn, NO_GUEST } from '../feeds/brands.sql.js';
import { entriesWhere, IS_RATES, SUMS } from '../ledger/entries.sql.js';

export const QUARTER_MS = 15 * 60_000;

export const quarterOf = (time: string) => `date_bin('15 minutes', ${time}, 'epoch'::timestamptz)`;

/** A copy of a change holds from when the change was first made, so that every shard has the same history. */
export const RATES_SINCE = `coalesce((data->>'madeAt')::timestamptz, time)`;

/** An array of the times of the changes of rates that meet a condition. */
export const cutsWhere = (changes: string) =>
  `ARRAY(SELECT ${RATES_SINCE} FROM wallet.events WHERE ${IS_RATES} AND ${changes} ORDER BY 1)`;

const when = (test: string, figure: string) => `CASE WHEN ${test} THEN ${figure} ELSE 0 END`;
const [CASH, FREE] = [`kind = 'settlement' AND free_stakes = 0`, `kind = 'settlement' AND free_stakes <> 0`];

/** Each figure of some entries that are alike. */
const FIGURES: Record<Figure, string> = {
  entries: 'entries',
  rounds: when(CASH, 'entries'),
  voids: when(`kind = 'void'`, 'entries'),
  freeRounds: when(FREE, 'entries'),
  turnover: when(CASH, '-in_play'),
  payouts: when(CASH, 'available'),
  freeStakes: when(FREE, 'free_stakes'),
  freePayouts: when(FREE, 'available'),
  rounding: when(`kind = 'credit' AND game IS NOT NULL`, 'available'),
  deposits: when(`kind = 'deposit'`, 'available'),
  withdrawals: when(`kind = 'withdrawal'`, 'cashier'),
  adjustments: when(`kind IN ('credit', 'debit')`, 'available'),
  walletDebits: when(`kind = 'walletDebit'`, 'available'),
  walletCredits: when(`kind = 'walletCredit'`, 'cashier'),
  cashier: 'cashier',
  available: 'available',
  inPlay: 'in_play',
  house: 'house',
};

const columnOf = (figure: string) => figure.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`);

export const FIGURE_COLUMNS = Object.keys(FIGURES).map(columnOf);

/** The sums of the figures' columns, under the figures' names. */
export const FIGURE_TOTALS = Object.keys(FIGURES)
  .map((figure) => `sum(${columnOf(figure)}) AS "${figure}"`)
  .join(', ');

/** The entries that reports count, of the events that meet a condition. */
export const reportedWhere = (events: string) => entriesWhere(`${events} AND ${NO_GUEST}`);

/** Figures by slot, player, currency and game, which is '' for none. With `sign` -1, they take those entries out again. */
export function figuresOf(entries: string, cuts = `'{}'::timestamptz[]`, sign: 1 | -1 = 1): string {
  const figures = Object.entries(FIGURES).map(([name, figure]) => `${sign} * (${figure}) AS ${columnOf(name)}`);
  return `SELECT start, ${brandIn('player_id')} AS brand, player_id, currency, coalesce(game, '') AS game, ${figures.join(', ')}
    FROM (
      SELECT greatest(${quarterOf('time')}, cuts[width_bucket(time, cuts)]) AS start, player_id, currency, game, kind,
        count(*) AS entries, sum(free_stake) AS free_stakes, ${SUMS}
      FROM (${entries}) entry, (SELECT ${cuts} AS cuts OFFSET 0) known GROUP BY 1, 2, 3, 4, 5, free_stake = 0
    ) alike`;
}

export interface SumTable {
  readonly table: string;
  /** The primary key. */
  readonly key: readonly string[];
  /** A column that follows from the key. */
  readonly also: readonly string[];
  readonly start: string;
}

const DAILY: SumTable = {
  table: 'wallet.daily',
  key: ['start', 'brand', 'currency', 'game'],
  also: [],
  start: `date_bin('24 hours', start, 'epoch'::timestamptz)`,
};
export const SLOTS: SumTable = { ...DAILY, table: 'wallet.slots', start: 'start' };
export const PLAYER_SLOTS: SumTable = {
  table: 'wallet.player_slots',
  key: ['player_id', 'start', 'currency'],
  also: ['brand'],
  start: 'start',
};

export const SUM_TABLES = [DAILY, SLOTS, PLAYER_SLOTS];

/** A table's rows for some figures. */
export function rowsOf({ key, also, start }: SumTable, figures: string): string {
  const names = [...key, ...also].map((name) => (name === 'start' ? `${start} AS start` : name));
  const sums = FIGURE_COLUMNS.map((column) => `sum(${column}) AS ${column}`);
  return `SELECT ${[...names, ...sums].join(', ')} FROM (${figures}) figures GROUP BY ${names.map((_, i) => i + 1).join(', ')}`;
}

export function addTo(sums: SumTable, figures: string): string {
  const { table, key, also } = sums;
  return `INSERT INTO ${table} AS stored (${[...key, ...also, ...FIGURE_COLUMNS].join(', ')}) ${rowsOf(sums, figures)}
    ON CONFLICT (${key.join(', ')}) DO UPDATE SET
      ${FIGURE_COLUMNS.map((column) => `${column} = stored.${column} + excluded.${column}`).join(', ')}`;
}
