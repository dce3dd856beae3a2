import Fraction from 'fraction.js';

/** Stake times multiplier, rounded down to a whole unit. A round's prize is rounded here and nowhere else. */
export function payoutOf(stake: bigint, multiplier: Fraction): bigint {
  return (stake * multiplier.n) / multiplier.d;
}

/** A share of a stake that the player must put up. Rounded up, or half of one unit would be a free bet. */
export function costOf(stake: bigint, { n, d }: Fraction): bigint {
  return (stake * n + d - 1n) / d;
}

export function formatFraction({ n, d }: Fraction): string {
  return `${n}/${d}`;
}

export function parseFraction(text: string): Fraction {
  return new Fraction(text);
}
