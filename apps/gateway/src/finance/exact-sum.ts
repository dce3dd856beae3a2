/** A positive fraction. */
export interface Factor {
  readonly n: bigint;
  readonly d: bigint;
}

export const ONE: Factor = { n: 1n, d: 1n };

/**
 * A sum of fractions, which is rounded only when it is read. A month of changing rates has thousands of denominators, so
 * it never reduces: that would take a greatest common divisor of ever longer numbers at each step.
 */
export class ExactSum {
  readonly #numerators = new Map<bigint, bigint>();

  add(units: bigint, { n, d }: Factor): this {
    this.#numerators.set(d, (this.#numerators.get(d) ?? 0n) + units * n);
    return this;
  }

  /** To the nearest whole number, and a half away from zero. */
  rounded(): bigint {
    const [numerator, denominator] = sumOf([...this.#numerators].map(([d, n]) => [n, d]));
    return (2n * numerator + (numerator < 0n ? -denominator : denominator)) / (2n * denominator);
  }
}

type Term = [numerator: bigint, denominator: bigint];

/** By halves, so that few of the products are long. */
function sumOf(terms: Term[]): Term {
  if (terms.length <= 1) return terms[0] ?? [0n, 1n];
  const half = terms.length >> 1;
  const [[a, b], [c, d]] = [sumOf(terms.slice(0, half)), sumOf(terms.slice(half))];
  return [a * d + c * b, b * d];
}
