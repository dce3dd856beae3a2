/** Amounts and multipliers stay decimal text or exact fractions all the way to the screen, in the browser's format. */
import { PLAY_CURRENCY } from '@croupier/money';
import Fraction from 'fraction.js';

type Exact = string | Fraction;

const FINEST = 18;
/** For a currency that the browser does not know, such as ETH. */
const COIN_PLACES = 6;
/** An amount under one unit keeps this many digits, however fine they are. */
const LEAST_DIGITS = 2;

const WHOLE = new Intl.NumberFormat(undefined, { numberingSystem: 'latn' });
const NATIONAL = new Set(Intl.supportedValuesOf('currency'));

export const DECIMAL_MARK = WHOLE.formatToParts(0.5).find(({ type }) => type === 'decimal')?.value ?? '.';

/** Decimal text for the API or for more arithmetic. Cut, not rounded: a prize is never shown as more than it is. */
export function cut(value: Exact, places: number): string {
  const { s, n, d } = new Fraction(value);
  const digits = ((n * 10n ** BigInt(places)) / d).toString().padStart(places + 1, '0');
  return (s < 0n ? '-' : '') + (places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`);
}

/** Every digit that counts, and at least the cents if the currency has them. */
export function trimmed(amount: string): string {
  return amount.replace(/(\.\d{2}\d*?)0+$/, '$1');
}

/** Decimal text or a count, digit for digit, as the browser writes numbers. */
export function figure(value: string | number): string {
  const [, minus, whole = '0', decimals] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(String(value)) ?? [];
  if (minus === undefined) return String(value);
  return (minus && '−') + WHOLE.format(BigInt(whole)) + (decimals === undefined ? '' : DECIMAL_MARK + decimals);
}

/** A player would not know play money by its code. */
export const currencyName = (code: string) => (code === PLAY_CURRENCY ? 'FUN' : code);

/** The exact amount. */
export function money(amount: string, currency?: string): string {
  return figure(trimmed(amount)) + (currency === undefined ? '' : ` ${currencyName(currency)}`);
}

function placesOf(currency: string): number {
  if (currency === PLAY_CURRENCY) return 2;
  if (!NATIONAL.has(currency)) return COIN_PLACES;
  return new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2;
}

/** Cut to the decimals that people use for the currency: dollars to cents. A small amount is never cut to nothing. */
export function shortened(amount: string, currency: string): string {
  const [whole = '', decimals = ''] = amount.split('.');
  const firstDigit = /^-?0$/.test(whole) ? decimals.search(/[1-9]/) : -1;
  const places = Math.max(placesOf(currency), firstDigit < 0 ? 0 : firstDigit + LEAST_DIGITS);
  return cut(amount, Math.min(places, decimals.length, FINEST));
}

export function signedMoney(amount: string, currency?: string): string {
  return (/^[\d.]*[1-9]/.test(amount) ? '+' : '') + money(amount, currency);
}

export function times(multiplier: Exact): string {
  return `${figure(cut(multiplier, 2))}×`;
}

export function percent(share: Exact, places = 2): string {
  return `${figure(cut(new Fraction(share).mul(100).round(places), places))}%`;
}

/** For a name that no catalogue can have, such as an operator's: "twoPair" and "two-pair" are "Two pair". */
export function words(name: string): string {
  const spaced = name.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`).replace(/[-_]/g, ' ');
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function moment(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

/** Where there is little room. This year goes without saying. */
export function minute(time: string): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString(undefined, { year, month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
}
