/**
 * An upper bound on the return that a slot's cap takes away: the mean of max(0, win - cap).
 *
 * The sum of n lines is the average, over all their pairs, of n/2 times the pair's sum. The loss is convex in each
 * spin's win, so by Jensen's inequality it can only grow if every spin pays n/2 times one pair picked at random. That
 * game's spins can be counted exactly. Rounding their wins up to a grid adds to the bound again.
 */
import { at } from '../kit/odds.js';
import { worthOf } from './lines.js';
import { afterTrigger, type Mode, rung, type Slot, TRIGGER } from './slot.js';
import { kindsOf, pairsOf, spinsOf, walk } from './walk.math.js';

const MAX_GRID_STEPS = 2_000;
/** About the most multiplications that the grid may cost. A longer feature gets a coarser one. */
const MAX_WORK = 2e9;

interface Spin {
  /** In stakes. */
  readonly win: number;
  readonly triggers: boolean;
  readonly chance: number;
}

/** The rounds that have been awarded some number of free spins: those under the cap by their total, and the rest. */
interface Rounds {
  readonly under: Float64Array;
  over: number;
}

export function capLossBound(slot: Slot, cap: number): number {
  const { feature } = slot;
  const paid = widenedSpins(slot, slot.paid);
  const free = slot.free === slot.paid ? paid : widenedSpins(slot, slot.free);
  const awards = 1 + (feature.retriggerSpins && (feature.maxSpins - feature.spins) / feature.retriggerSpins);
  const steps = Math.min(MAX_GRID_STEPS, Math.floor(Math.sqrt(MAX_WORK / (awards * feature.maxSpins))));
  const noRounds = (): Rounds => ({ under: new Float64Array(steps), over: 0 });

  let running = new Map([[0, noRounds()]]);
  running.get(0)?.under.fill(1, 0, 1);
  let lostSteps = 0;
  for (let played = 0; running.size > 0; played++) {
    const factor = played === 0 ? 1 : rung(feature.ladder, played - 1);
    const spins = joined(played === 0 ? paid : free, (win) => Math.ceil((win * factor * steps) / cap));
    const next = new Map<number, Rounds>();
    for (const [awarded, before] of running) {
      for (const { win, triggers, chance } of spins) {
        const now = triggers ? afterTrigger(feature, awarded) : awarded;
        const after = next.get(now) ?? noRounds();
        next.set(now, after);
        lostSteps += carry(before, after, win, chance);
      }
    }
    next.delete(played);
    running = next;
  }
  return roundedUp((lostSteps * cap) / steps);
}

/** Moves rounds on by a win of so many steps, and gives the mean of the steps that this puts over the cap. */
function carry(before: Rounds, after: Rounds, win: number, chance: number): number {
  let [over, lost] = [before.over, before.over * win];
  for (let total = 0; total < before.under.length; total++) {
    const share = before.under[total] ?? 0;
    const excess = total + win - before.under.length;
    if (excess < 0) after.under[total + win] = (after.under[total + win] ?? 0) + share * chance;
    else [over, lost] = [over + share, lost + share * excess];
  }
  after.over += over * chance;
  return lost * chance;
}

function widenedSpins(slot: Slot, { reader, factor }: Mode): Spin[] {
  const pairs = slot.lines.length > 1 ? pairsOf(slot) : [[...slot.lines, ...slot.lines]];
  const all = Number(spinsOf(slot)) * pairs.length;
  const spins = kindsOf(slot, pairs).flatMap(({ lines, alike }) =>
    walk(slot, { reader, lines, features: true }).map(({ states, scatters, ways }) => {
      const pair = worthOf(reader.win(at(states, 0))) + worthOf(reader.win(at(states, 1)));
      const credits = (pair * slot.lines.length) / 2 + rung(slot.scatterPays, scatters) * factor;
      return {
        win: credits / slot.creditsPerStake,
        triggers: scatters >= TRIGGER,
        chance: (alike * Number(ways)) / all,
      };
    }),
  );
  return joined(spins, (win) => win);
}

/** With each win changed, and spins that are then the same made one. */
function joined(spins: readonly Spin[], change: (win: number) => number): Spin[] {
  const distinct = new Map<string, Spin>();
  for (const { triggers, chance, ...spin } of spins) {
    const win = change(spin.win);
    const key = `${win} ${triggers}`;
    distinct.set(key, { win, triggers, chance: chance + (distinct.get(key)?.chance ?? 0) });
  }
  return [...distinct.values()];
}

/** To two digits. The margin is far more than floating point can have lost in sums of positive terms. */
function roundedUp(bound: number): number {
  if (bound === 0) return 0;
  const exponent = Math.floor(Math.log10(bound)) - 1;
  return Number(`${Math.ceil((bound * 1.000001) / 10 ** exponent)}e${exponent}`);
}
