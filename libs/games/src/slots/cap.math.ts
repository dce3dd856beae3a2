/**
 * An upper bound on the return that a slot's cap takes away: the mean of max(0, win - cap).
 *
 * The sum of n lines is the average, over all their pairs, of n/2 times the pair's sum. The loss is convex in each
 * spin's win, so by Jensen's inequality it can only grow if every spin pays n/2 times one pair picked at random. That
 * game's spins can be counted exactly. Each win is then shared between the two steps of a grid that it lies between,
 * keeping its mean, which by the same inequality adds to the bound again.
 */
import { at } from '../kit/odds.js';
import { worthOf } from './lines.js';
import { afterTrigger, type Mode, rung, type Slot, TRIGGER } from './slot.js';
import { pairsOf, spinsOf, walk } from './walk.math.js';

const MAX_GRID_STEPS = 1_000;
/** About the most multiplications that the grid may cost. A longer feature gets a coarser one. */
const MAX_WORK = 2e8;
/** A smaller bound is given as this, so chances too small for a double cannot make it false. */
const LEAST_BOUND = 1e-18;

interface Spin {
  /** In stakes, or in steps of the grid. */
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
    const spins = onGrid(played === 0 ? paid : free, (factor * steps) / cap, steps);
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
  const bound = (lostSteps * cap) / steps;
  return bound < LEAST_BOUND / 2 ? LEAST_BOUND : roundedUp(bound);
}

/** Moves rounds on by a win of so many steps, and gives the mean of the steps that this puts over the cap. */
function carry(before: Rounds, after: Rounds, win: number, chance: number): number {
  const [from, to] = [before.under, after.under];
  const staying = Math.max(0, from.length - win);
  for (let total = 0; total < staying; total++) to[total + win] = (to[total + win] ?? 0) + (from[total] ?? 0) * chance;
  let [over, lost] = [before.over, before.over * win];
  for (let total = staying; total < from.length; total++) {
    over += from[total] ?? 0;
    lost += (from[total] ?? 0) * (total + win - from.length);
  }
  after.over += over * chance;
  return lost * chance;
}

function widenedSpins(slot: Slot, { reader, factor }: Mode): Spin[] {
  const groups = slot.lines.length > 1 ? pairsOf(slot) : [[...slot.lines, ...slot.lines]];
  const all = Number(spinsOf(slot)) * groups.length;
  return walk(slot, { reader, groups, features: true }).map(({ states, scatters, ways }) => {
    const pair = worthOf(reader.win(at(states, 0))) + worthOf(reader.win(at(states, 1)));
    const credits = (pair * slot.lines.length) / 2 + rung(slot.scatterPays, scatters) * factor;
    return { win: credits / slot.creditsPerStake, triggers: scatters >= TRIGGER, chance: Number(ways) / all };
  });
}

/** With their wins in steps. The loss is linear in a win that passes the cap by itself, so those go in as their mean. */
function onGrid(spins: readonly Spin[], stepsPerStake: number, steps: number): Spin[] {
  return [false, true].flatMap((triggers) => {
    const chances = new Float64Array(steps + 1);
    let [past, pastWins] = [0, 0];
    for (const { win: stakes, chance } of spins.filter((spin) => spin.triggers === triggers)) {
      const win = stakes * stepsPerStake;
      const [below, part] = [Math.floor(win), win % 1];
      if (win >= steps) [past, pastWins] = [past + chance, pastWins + chance * win];
      else chances.set([at(chances, below) + chance * (1 - part), at(chances, below + 1) + chance * part], below);
    }
    return [
      ...Array.from(chances, (chance, win) => ({ win, triggers, chance })),
      { win: Math.max(steps, pastWins / past), triggers, chance: past },
    ].filter(({ chance }) => chance > 0);
  });
}

/** To two digits. The margin is far more than floating point can have lost in sums of positive terms. */
function roundedUp(bound: number): number {
  const exponent = Math.floor(Math.log10(bound)) - 1;
  return Number(`${Math.ceil((bound * 1.000001) / 10 ** exponent)}e${exponent}`);
}
