import Fraction from 'fraction.js';

const MOST_STEPS = 4;

/** Round marks for an axis, highest first, which take in zero and every value. They are exact, since they are shown. */
export function marksFor(values: string[], isWhole = false): Fraction[] {
  const all = values.map((value) => new Fraction(value));
  const low = all.reduce((least, value) => (value.lt(least) ? value : least), new Fraction(0));
  const high = all.reduce((most, value) => (value.gt(most) ? value : most), new Fraction(0));
  if (low.equals(high)) return [new Fraction(1), new Fraction(0)];

  const rough = Math.floor(Math.log10(high.sub(low).valueOf() / MOST_STEPS));
  const power = new Fraction(10).pow(Math.max(rough, isWhole ? 0 : -18)) ?? new Fraction(1);
  const endsFor = (step: Fraction) => [high.div(step).ceil().valueOf(), low.div(step).floor().valueOf()] as const;
  const fits = (step: Fraction) => endsFor(step)[0] - endsFor(step)[1] <= MOST_STEPS;
  const step = [1, 2, 5, 10].map((times) => power.mul(times)).find(fits) ?? power.mul(20);
  const [top, bottom] = endsFor(step);
  return Array.from({ length: top - bottom + 1 }, (_, i) => step.mul(top - i));
}
