import Fraction from 'fraction.js';
import type { GameData, GameSettings } from '../game.js';
import { approximate, type Ratio } from '../kit/display.js';
import type { Figures, GameMath } from '../math.js';
import { capLossBound } from './cap.math.js';
import { type FeatureLength, lengthsOf, meanOver, roundSquare } from './feature.math.js';
import { worthOf } from './lines.js';
import type { SlotGame } from './slot-game.js';
import type { Slot } from './slot.js';
import { type Prize, type SidePrizes, SpinMath } from './spin.math.js';

/** Which spins a figure is about. */
export type Part = 'paid' | 'free';

interface SlotMathRules {
  examples(): GameData[];
  readonly sidePrizes?: SidePrizes;
}

export function defineSlotMath<Params>(game: SlotGame<Params>, rules: SlotMathRules): GameMath {
  const figures = (params: Params, settings: GameSettings) =>
    new SlotFigures(game.machine(params, settings).slot, rules.sidePrizes ?? []);
  return { game, examples: () => rules.examples(), figures } as GameMath;
}

/** A slot's exact return and what it is made of. The slower figures are worked out each time that they are read. */
export class SlotFigures implements Figures {
  readonly rtp: Fraction;
  readonly spins: Record<Part, SpinMath>;
  readonly lengths: FeatureLength[];
  /** What a free spin's mean counts for in a round's: how many come, each weighted by its rung. */
  readonly #freeWeight: Ratio;

  constructor(
    readonly slot: Slot,
    sidePrizes: SidePrizes,
  ) {
    const paid = new SpinMath(slot, slot.paid, sidePrizes);
    const free = slot.free === slot.paid ? paid : new SpinMath(slot, slot.free, sidePrizes);
    this.spins = { paid, free };
    this.lengths = lengthsOf(slot.feature, free.triggerChance);
    const ladder = meanOver(this.lengths, 'ladderSum');
    this.#freeWeight = { n: paid.triggerChance.n * ladder.n, d: paid.triggerChance.d * ladder.d };
    const { n, d } = this.returnOf({ paid: paid.prizes, free: free.prizes });
    this.rtp = new Fraction(n, d);
  }

  /** The part of the return that these prizes make. */
  returnOf(prizes: Partial<Record<Part, readonly Prize[]>>): Ratio {
    const [paid, free] = [this.spins.paid.meanOf(prizes.paid ?? []), this.spins.free.meanOf(prizes.free ?? [])];
    const [n, d] = [free.n * this.#freeWeight.n, free.d * this.#freeWeight.d];
    return { n: paid.n * d + n * paid.d, d: paid.d * d };
  }

  multiplierOf(prize: Prize): Fraction {
    return new Fraction(worthOf(prize), this.slot.creditsPerStake);
  }

  get meanFreeSpins(): Ratio {
    return meanOver(this.lengths, 'spins');
  }

  /** A round pays if its paid spin does, unless a feature can start without a prize. */
  get hitRate(): Fraction | undefined {
    return this.slot.sideGame || !this.slot.scatterPays.at(-1) ? undefined : this.spins.paid.hitRate();
  }

  /** In floating point, to about twelve digits. Nothing is paid by it. */
  get variance(): Fraction {
    const momentsOf = (spin: SpinMath) => ({
      triggerChance: approximate(spin.triggerChance),
      mean: approximate(spin.meanOf()),
      ...spin.moments(),
    });
    const paid = momentsOf(this.spins.paid);
    const free = this.spins.free === this.spins.paid ? paid : momentsOf(this.spins.free);
    // Rounding can take it below zero if nearly every round wins the same.
    const variance = Math.max(0, roundSquare(this.slot.feature, paid, free) - approximate(this.rtp) ** 2);
    return new Fraction(BigInt(Math.round(variance * 1e12)), 10n ** 12n);
  }

  /** The largest single prize of a paid spin, and how often it comes. A round can win several. */
  get topPrize(): Figures['topPrize'] {
    const { prizes } = this.spins.paid;
    const most = Math.max(...prizes.map(worthOf));
    const top = prizes.filter((prize) => worthOf(prize) === most);
    const multiplier = new Fraction(most, this.slot.creditsPerStake);
    const chance = this.spins.paid.meanOf(top).div(multiplier);
    return {
      multiplier: this.slot.cap && multiplier.gt(this.slot.cap) ? new Fraction(this.slot.cap) : multiplier,
      chance,
    };
  }

  /** The most of the return that the slot's own cap can take away, if it has one. */
  get capLoss(): number | undefined {
    return this.slot.cap === undefined ? undefined : capLossBound(this.slot, this.slot.cap);
  }
}
