import { ONE_MOVE } from '../kit/ladder.js';
import { allOrNothing, paidOn, times } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { EVENS, flip, FLIPS } from './flip.js';

const calls = (count: number) => times(count, () => ({ type: 'call', side: 'heads' }) as const);

export const flipMath = defineMath(flip, {
  strategy: ONE_MOVE,
  examples: () => [{}, { moves: calls(FLIPS) }],
  outcomes(params, settings) {
    const { moves = calls(1) } = params;
    const prize = paidOn(flip, { params, settings, moves }, { flips: moves.map(({ side }) => side) });
    return allOrNothing(EVENS.pow(moves.length), prize);
  },
});
