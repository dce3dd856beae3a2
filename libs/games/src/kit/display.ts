import type Fraction from 'fraction.js';

/** A multiplier or a chance for people to read: cut to eight places, without trailing zeros. Nothing is paid by it. */
export function display(fraction: Fraction, places = 8): string {
  const scale = 10n ** BigInt(places);
  const scaled = (fraction.n * scale) / fraction.d;
  const decimals = (scaled % scale).toString().padStart(places, '0').replace(/0+$/, '');
  return decimals ? `${scaled / scale}.${decimals}` : `${scaled / scale}`;
}

/** A return or a rate, to the nearest of ten places. */
export function decimal(fraction: Fraction): string {
  return display(fraction.round(10), 10);
}

const LARGEST_EXACT = BigInt(Number.MAX_SAFE_INTEGER);

/** For statistics. Unlike `valueOf`, it takes a fraction whose parts are too large for a double. */
export function approximate(fraction: Fraction): number {
  const { s, n, d } = fraction;
  return d <= LARGEST_EXACT ? Number(s * n) / Number(d) : Number((s * n * 10n ** 60n) / d) / 1e60;
}
