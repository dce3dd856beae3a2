/** Days and months in a time zone. The zones' rules are JavaScript's, since the embedded PostgreSQL has none. */
import { FOR_EVER, invalidField, type Period, type ReportRange } from '@croupier/contracts';

const QUARTER_MS = 15 * 60_000;
const DAY_MS = 86_400_000;
const LAST_DAY = '9998-12-30';

/** From one time up to another, in milliseconds since 1970. */
export interface Interval {
  readonly from: number;
  readonly to: number;
}

export interface NamedPeriod extends Interval {
  readonly name: string;
}

const dayAt = (ms: number) => new Date(ms).toISOString().slice(0, 10);

export const dayAfter = (day: string) => (day > LAST_DAY ? day : dayAt(Date.parse(day) + DAY_MS));

const monthAfter = (day: string) => `${dayAt(Date.parse(`${day.slice(0, 7)}-28`) + 4 * DAY_MS).slice(0, 7)}-01`;

export class Calendar {
  readonly #format: Intl.DateTimeFormat;

  constructor(timeZone = 'UTC') {
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  }

  dayOf(time: number): string {
    const [month, day, year] = this.#format.format(time).split('/');
    return `${year}-${month}-${day}`;
  }

  /**
   * The first quarter hour whose local date is this day or later. Every zone's offset has been a whole number of those
   * since 1979. Bisection also finds the start of a day that has no midnight, or two. No time is before 1970 or after 9998.
   */
  startOf(day: string): number {
    const midnight = Date.parse(day > LAST_DAY ? LAST_DAY : day);
    let [low, high] = [(midnight - DAY_MS) / QUARTER_MS, (midnight + DAY_MS) / QUARTER_MS];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.dayOf(middle * QUARTER_MS) >= day) high = middle;
      else low = middle + 1;
    }
    return Math.max(0, low * QUARTER_MS);
  }

  /** The timestamp of a time, or of a day's start. */
  instantOf(dayOrTime: string): string {
    return new Date(dayOrTime.includes('T') ? dayOrTime : this.startOf(dayOrTime)).toISOString();
  }

  intervalOf({ from, to }: ReportRange): Interval {
    if (from && to && from > to) throw invalidField('from', 'must not be after to');
    return { from: from ? this.startOf(from) : 0, to: to ? this.startOf(to) : Date.parse(FOR_EVER) };
  }

  /** The periods that meet `extent`, one after another, each cut to the range. */
  periodsOf(period: Period, range: Interval, extent: Interval): NamedPeriod[] {
    const [first, last] = [Math.max(range.from, extent.from), Math.min(range.to, extent.to)];
    if (first >= last) return [];
    if (period === 'all') return [{ name: period, ...range }];
    const periods: NamedPeriod[] = [];
    let day = period === 'day' ? this.dayOf(first) : `${this.dayOf(first).slice(0, 7)}-01`;
    for (let from = Math.max(range.from, this.startOf(day)); from < last && day <= LAST_DAY;) {
      const name = period === 'day' ? day : day.slice(0, 7);
      day = period === 'day' ? dayAfter(day) : monthAfter(day);
      const to = Math.min(range.to, this.startOf(day));
      // A zone that moves across the date line skips a day.
      if (to > from) periods.push({ name, from, to });
      from = to;
    }
    return periods;
  }
}
