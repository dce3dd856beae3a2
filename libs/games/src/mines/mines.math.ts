import Fraction from 'fraction.js';
import { ONE_MOVE } from '../kit/ladder.js';
import { allOrNothing, choose, paidOn, times, upTo } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { mines } from './mines.js';

const reveals = (count: number) => times(count, (tile) => ({ type: 'reveal' as const, tile }));

export const minesMath = defineMath(mines, {
  strategy: ONE_MOVE,
  examples: () => [{ mines: 3 }, { size: 8, mines: 32, moves: reveals(32) }],
  outcomes(params, settings) {
    const { moves = reveals(1) } = params;
    const tiles = params.size ** 2;
    const untouched = upTo(tiles).filter((tile) => !moves.some((move) => move.tile === tile));
    const chance = new Fraction(choose(untouched.length, params.mines), choose(tiles, params.mines));
    return allOrNothing(
      chance,
      paidOn(mines, { params, settings, moves }, { mines: untouched.slice(0, params.mines) }),
    );
  },
});
