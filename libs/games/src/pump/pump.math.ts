import Fraction from 'fraction.js';
import { ONE_MOVE } from '../kit/ladder.js';
import { choose, paidOn, times } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { PLACES, POPS, pump, PUMP } from './pump.js';

export const pumpMath = defineMath(pump, {
  strategy: ONE_MOVE,
  examples: () => [
    { difficulty: 'easy' },
    ...Object.entries(POPS).map(([difficulty, pops]) => ({ difficulty, moves: times(PLACES - pops, () => PUMP) })),
  ],
  outcomes(params, settings) {
    const { moves = [PUMP] } = params;
    const count = POPS[params.difficulty];
    // The lowest pop is at `safePumps` when all the others are above it.
    return times(PLACES - count + 1, (safePumps) => ({
      chance: new Fraction(choose(PLACES - 1 - safePumps, count - 1), choose(PLACES, count)),
      multiplier: paidOn(pump, { params, settings, moves }, { safePumps, pops: times(count, (i) => safePumps + i) }),
    }));
  },
});
