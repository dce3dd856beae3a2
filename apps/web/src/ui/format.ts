/** Amounts and multipliers stay decimal text or exact fractions all the way to the screen. */
import Fraction from 'fraction.js';

type Exact = string | Fraction;

const grouped = (digits: string) => digits.replace(/\B(?=(\d{3})+$)/g, ',');

/** Cut, not rounded: a prize is never shown as more than it is. */
export function cut(value: Exact, places: number): string {
  const { s, n, d } = new Fraction(value);
  const digits = ((n * 10n ** BigInt(places)) / d).toString().padStart(places + 1, '0');
  return (s < 0n ? '-' : '') + (places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`);
}

/** Every digit that counts, and at least the cents if the currency has them. */
export function trimmed(amount: string): string {
  return amount.replace(/(\.\d{2}\d*?)0+$/, '$1');
}

export function money(amount: string, currency?: string): string {
  const [whole = '', decimals] = trimmed(amount).split('.');
  const figure = grouped(whole).replace('-', '−') + (decimals === undefined ? '' : `.${decimals}`);
  return currency === undefined ? figure : `${figure} ${currency}`;
}

export function signedMoney(amount: string, currency?: string): string {
  return (/^[\d.]*[1-9]/.test(amount) ? '+' : '') + money(amount, currency);
}

export function times(multiplier: Exact): string {
  return `${money(cut(multiplier, 2))}×`;
}

export function percent(share: Exact, places = 2): string {
  return `${cut(new Fraction(share).mul(100).round(places), places)}%`;
}

export function count(items: number, noun: string): string {
  return `${grouped(String(items))} ${noun}${items === 1 ? '' : 's'}`;
}

/** "twoPair" and "two-pair" are "Two pair". */
export function words(name: string): string {
  const spaced = name.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`).replace(/[-_]/g, ' ');
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function moment(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}
