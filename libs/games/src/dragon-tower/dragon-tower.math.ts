import Fraction from 'fraction.js';
import { ONE_MOVE } from '../kit/ladder.js';
import { allOrNothing, paidOn, times } from '../kit/odds.js';
import { namesOf } from '../kit/paytable.js';
import { defineMath } from '../math.js';
import { dragonTower, LEVELS, TOWERS } from './dragon-tower.js';

const picks = (count: number) => times(count, () => ({ type: 'pick' as const, tile: 0 }));

export const dragonTowerMath = defineMath(dragonTower, {
  strategy: ONE_MOVE,
  examples: () => [
    { difficulty: 'easy' },
    ...namesOf(TOWERS).map((difficulty) => ({ difficulty, moves: picks(LEVELS) })),
  ],
  outcomes(params, settings) {
    const { moves = picks(1) } = params;
    const { eggs, tiles } = TOWERS[params.difficulty];
    const prize = paidOn(dragonTower, { params, settings, moves }, { eggs: moves.map(({ tile }) => [tile]) });
    return allOrNothing(new Fraction(eggs, tiles).pow(moves.length), prize);
  },
});
