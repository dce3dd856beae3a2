/** Days are text such as 2026-01-31, and belong to no time zone until a report names one. */
import { msg } from '../../language/messages.js';

const DAY_MS = 86_400_000;

/** Both days are part of it. */
export interface Days {
  first: string;
  last: string;
}

const dayOf = (ms: number) => new Date(ms).toISOString().slice(0, 10);

export const addDays = (day: string, days: number) => dayOf(Date.parse(day) + days * DAY_MS);

/** The first day of the month that is so many from this day's. */
export function monthStart(day: string, months = 0): string {
  const date = new Date(day);
  return dayOf(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months));
}

export function dayIn(timeZone: string, now = Date.now()): string {
  const parts = new Intl.DateTimeFormat('en', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  const { year, month, day } = Object.fromEntries(parts.formatToParts(now).map(({ type, value }) => [type, value]));
  return `${year}-${month}-${day}`;
}

/** Each day, or each month as 2026-01. */
export function periodsOf({ first, last }: Days, period: 'day' | 'month'): string[] {
  const periods = [];
  for (let day = first; day <= last; day = period === 'day' ? addDays(day, 1) : monthStart(day, 1))
    periods.push(period === 'day' ? day : day.slice(0, 7));
  return periods;
}

/** As the API takes them: `to` is the day after the last. */
export const boundsOf = ({ first, last }: Days) => ({ from: first, to: addDays(last, 1) });

export function faultOfDay(text: string): string | undefined {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return msg('Write a date as year, month and day, such as 2026-01-31.');
  const ms = Date.parse(text);
  if (Number.isNaN(ms) || dayOf(ms) !== text) return msg('The calendar has no such day.');
  if (text < '1970' || text >= '9998') return msg('The year must be from 1970 to 9997.');
  return undefined;
}

export function faultsOfDays({ first, last }: Days): Partial<Days> | undefined {
  const faults = { first: faultOfDay(first), last: faultOfDay(last) };
  if (faults.first ?? faults.last) return faults;
  return last < first ? { last: msg('The last day is before the first.') } : undefined;
}

/** A day or a month, in the browser's format. */
export function nameOfPeriod(period: string, hasYear = true): string {
  const isDay = period.length > 7;
  return new Date(period).toLocaleDateString(undefined, {
    timeZone: 'UTC',
    month: 'short',
    day: isDay ? 'numeric' : undefined,
    year: hasYear || !isDay ? 'numeric' : undefined,
  });
}
