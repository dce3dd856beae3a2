import Fraction from 'fraction.js';
import { indexOf } from '../kit/cards.js';
import { defineMath } from '../math.js';
import { PAYS } from './video-poker.hand.js';
import { videoPoker, type VideoPokerView } from './video-poker.js';
import { Solver } from './video-poker.solver.js';

let built: Solver | undefined;
const solver = () => (built ??= new Solver());

export const videoPokerMath = defineMath(videoPoker, {
  examples: () => [{}],
  strategy: {
    summary: 'best play',
    choose(view) {
      const hand = (view as VideoPokerView).hand.map(indexOf);
      const sorted = hand.toSorted((a, b) => a - b);
      const bits = solver().bestHold(sorted);
      return { type: 'draw', hold: hand.flatMap((card, place) => (bits & (1 << sorted.indexOf(card)) ? place : [])) };
    },
  },
  outcomes: () =>
    solver()
      .chances()
      .map(([category, chance]) => ({ chance, multiplier: new Fraction(PAYS[category]) })),
});
