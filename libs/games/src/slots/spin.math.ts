/** The figures of one spin. Lines share cells, but a mean is a sum of means, so each line is counted by itself. */
import Fraction from 'fraction.js';
import { approximate } from '../kit/display.js';
import { at, ONE, sum } from '../kit/odds.js';
import { LineReader, SCATTER, type Win, worthOf } from './lines.js';
import { type Mode, rung, type Slot, TRIGGER } from './slot.js';
import * as count from './walk.math.js';

/** A prize, and how many times a spin wins it on average. */
export interface Prize extends Win {
  readonly perSpin: Fraction;
}

/** The side game's prizes, with their chances once it has started. */
export type SidePrizes = readonly { readonly win: Win; readonly chance: Fraction }[];

/** It keeps a definition with many symbols and lines from taking minutes. */
const MAX_HIT_STATES = 250_000;

const isTrigger = ({ scatters }: count.Seen) => scatters >= TRIGGER;

export class SpinMath {
  readonly triggerChance: Fraction;
  readonly sideGameChance: Fraction;
  readonly prizes: Prize[];
  readonly #features: count.Counted[];
  /** Added up over the lines. */
  readonly #lines: count.Counted[];

  constructor(
    private readonly slot: Slot,
    private readonly mode: Mode,
    private readonly sidePrizes: SidePrizes,
  ) {
    const { reader } = mode;
    const keep = ({ states }: count.Seen) => states[0] !== LineReader.LOST;
    this.#features = count.walk(slot, { reader, groups: [[]], features: true });
    this.#lines = count.walk(slot, { reader, groups: slot.lines.map((line) => [line]), features: true, keep });
    this.triggerChance = this.#chanceThat(isTrigger);
    this.sideGameChance = this.#chanceThat((seen) => count.startsSideGame(slot, seen));
    this.prizes = [
      ...this.#linePrizes(),
      ...slot.scatterPays.map((credits, scatters) => ({
        ...{ symbol: SCATTER, count: scatters, credits, factor: mode.factor },
        perSpin: this.#chanceThat((seen) => seen.scatters === scatters),
      })),
      ...sidePrizes.map(({ win, chance }) => ({ ...win, perSpin: chance.mul(this.sideGameChance) })),
    ].filter((prize) => prize.credits > 0 && prize.perSpin.gt(0));
  }

  /** What these prizes pay in a spin on average, in stakes. */
  meanOf(prizes: readonly Prize[] = this.prizes): Fraction {
    return sum(prizes.map((prize) => prize.perSpin.mul(worthOf(prize)))).div(this.slot.creditsPerStake);
  }

  /** In stakes: the mean square of a spin's win, and the part of its mean that comes with a trigger. */
  moments(): { square: number; withTrigger: number } {
    const { slot } = this;
    const spins = Number(count.spinsOf(slot));
    const mean = (counted: count.Counted[], of: (seen: count.Seen) => number) =>
      counted.reduce((total, seen) => total + (Number(seen.ways) / spins) * of(seen), 0);
    const overLines = (of: (line: number, seen: count.Seen) => number) =>
      mean(this.#lines, (seen) => of(this.#lineWorth(seen, 0), seen));

    // A win is its lines and the rest: the scatter prize, and the side game's, which nothing else on the reels sways.
    const side = (power: number) =>
      this.sidePrizes.reduce((total, { win, chance }) => total + approximate(chance) * worthOf(win) ** power, 0);
    const [sideMean, sideSquare] = [side(1), side(2)];
    const scatter = ({ scatters }: count.Seen) => rung(slot.scatterPays, scatters) * this.mode.factor;
    const started = (seen: count.Seen) => Number(count.startsSideGame(slot, seen));
    const rest = (seen: count.Seen) => scatter(seen) + started(seen) * sideMean;

    const keep = ({ states }: count.Seen) => !states.includes(LineReader.LOST);
    const pairs = count.walk(slot, { reader: this.mode.reader, groups: count.pairsOf(slot), keep });
    const square =
      2 * mean(pairs, (seen) => this.#lineWorth(seen, 0) * this.#lineWorth(seen, 1)) +
      overLines((line, seen) => line ** 2 + 2 * line * rest(seen)) +
      mean(this.#features, (seen) => rest(seen) ** 2 + started(seen) * (sideSquare - sideMean ** 2));
    const withTrigger =
      overLines((line, seen) => (isTrigger(seen) ? line : 0)) +
      mean(this.#features, (seen) => (isTrigger(seen) ? rest(seen) : 0));
    return { square: square / slot.creditsPerStake ** 2, withTrigger: withTrigger / slot.creditsPerStake };
  }

  /** The chance that a spin pays anything. It takes all the lines at once, so some slots are out of reach. */
  hitRate(): Fraction | undefined {
    const { slot } = this;
    const { reader } = this.mode;
    const keep = ({ states, scatters }: count.Seen) =>
      rung(slot.scatterPays, scatters) === 0 && !states.some((state) => reader.win(state));
    const groups = [slot.lines];
    try {
      const misses = count.walk(slot, { reader, groups, features: true, keep, maxStates: MAX_HIT_STATES });
      return ONE.sub(count.chanceOf(slot, misses));
    } catch (error) {
      if (error instanceof count.TooManyStatesError) return undefined;
      throw error;
    }
  }

  #lineWorth({ states }: count.Seen, line: number): number {
    return worthOf(this.mode.reader.win(at(states, line)));
  }

  #chanceThat(holds: (seen: count.Seen) => boolean): Fraction {
    return count.chanceOf(this.slot, this.#features.filter(holds));
  }

  #linePrizes(): Prize[] {
    const ways = new Map<Win, bigint>();
    for (const seen of this.#lines) {
      const win = this.mode.reader.win(at(seen.states, 0));
      if (win) ways.set(win, (ways.get(win) ?? 0n) + seen.ways);
    }
    const order = ({ symbol }: Win) => this.slot.symbols.indexOf(symbol);
    return [...ways]
      .map(([win, total]) => ({ ...win, perSpin: new Fraction(total, count.spinsOf(this.slot)) }))
      .sort((a, b) => order(a) - order(b) || a.count - b.count || a.factor - b.factor);
  }
}
