import type Fraction from 'fraction.js';

/** A fraction that is not negative, and need not be in its lowest terms: reducing one of thousands of digits is slow. */
export type Ratio = Pick<Fraction, 'n' | 'd'>;

/** A multiplier or a chance for people to read: cut to eight places, without trailing zeros. Nothing is paid by it. */
export function display(fraction: Ratio, places = 8): string {
  const scale = 10n ** BigInt(places);
  const scaled = (fraction.n * scale) / fraction.d;
  const decimals = (scaled % scale).toString().padStart(places, '0').replace(/0+$/, '');
  return decimals ? `${scaled / scale}.${decimals}` : `${scaled / scale}`;
}

/** A return or a rate, to the nearest of ten places unless told otherwise. */
export function decimal({ n, d }: Ratio, places = 10): string {
  const halves = 2n * 10n ** BigInt(places);
  return display({ n: n * halves + d, d: d * halves }, places);
}

const LARGEST_EXACT = BigInt(Number.MAX_SAFE_INTEGER);

/** For statistics. Unlike `valueOf`, it takes a fraction whose parts are too large for a double. */
export function approximate(fraction: Fraction): number {
  const { s, n, d } = fraction;
  return d <= LARGEST_EXACT ? Number(s * n) / Number(d) : Number((s * n * 10n ** 60n) / d) / 1e60;
}
