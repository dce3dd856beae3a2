import type { Ratio } from '../kit/display.js';
import { at, times } from '../kit/odds.js';
import { afterTrigger, type Feature, rung } from './slot.js';

export interface FeatureLength {
  readonly spins: number;
  /** Among the rounds that start the feature. */
  readonly chance: Ratio;
  /** The ladder's multipliers over those spins, added up. */
  readonly ladderSum: number;
}

/** How long a feature lasts, if each of its spins triggers with this chance. */
export function lengthsOf(feature: Feature, { n: hit, d: all }: Ratio): FeatureLength[] {
  const lengths: FeatureLength[] = [];
  // By the spins awarded so far. All are over `all` to the power of the spins played, so nothing is reduced on the way.
  let running = new Map([[feature.spins, 1n]]);
  for (let played = 1, ladderSum = 0; running.size > 0; played++) {
    const next = new Map<number, bigint>();
    const add = (awarded: number, ways: bigint) => next.set(awarded, (next.get(awarded) ?? 0n) + ways);
    for (const [awarded, ways] of running) {
      add(awarded, ways * (all - hit));
      add(afterTrigger(feature, awarded), ways * hit);
    }
    ladderSum += rung(feature.ladder, played - 1);
    const ended = next.get(played);
    if (ended) lengths.push({ spins: played, chance: { n: ended, d: all ** BigInt(played) }, ladderSum });
    next.delete(played);
    running = next;
  }
  return lengths;
}

export function meanOver(lengths: readonly FeatureLength[], of: 'spins' | 'ladderSum'): Ratio {
  const { d } = at(lengths, lengths.length - 1).chance;
  return { n: lengths.reduce((n, { chance, ...length }) => n + chance.n * (d / chance.d) * BigInt(length[of]), 0n), d };
}

export interface SpinMoments {
  readonly triggerChance: number;
  readonly mean: number;
  readonly square: number;
  /** The part of the mean that comes with a trigger. */
  readonly withTrigger: number;
}

/** The mean square of a round's win, worked back from the last free spin that there can be. */
export function roundSquare(feature: Feature, paid: SpinMoments, free: SpinMoments): number {
  const nothing = { mean: 0, square: 0 };
  // What the spins after this one win, by the spins awarded.
  let later: (typeof nothing)[] = [];
  for (let spin = feature.maxSpins; spin >= 0; spin--) {
    const [now, factor] = spin === 0 ? [paid, 1] : [free, rung(feature.ladder, spin - 1)];
    const [after, p] = [later, now.triggerChance];
    later = times(feature.maxSpins + 1, (awarded) => {
      if (awarded < spin) return nothing;
      const [miss, hit] = [after[awarded] ?? nothing, after[afterTrigger(feature, awarded)] ?? nothing];
      const together = (now.mean - now.withTrigger) * miss.mean + now.withTrigger * hit.mean;
      return {
        mean: factor * now.mean + (1 - p) * miss.mean + p * hit.mean,
        square: factor ** 2 * now.square + 2 * factor * together + (1 - p) * miss.square + p * hit.square,
      };
    });
  }
  return later[0]?.square ?? 0;
}
