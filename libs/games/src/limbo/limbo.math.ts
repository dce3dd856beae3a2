import { allOrNothing, paidOn, returnOf } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { limbo } from './limbo.js';

export const limboMath = defineMath(limbo, {
  examples: () => [{ target: '2.00' }, { target: '1000000' }],
  // The result is (1 - edge) / float, so it reaches the target when the float is at most (1 - edge) / target.
  outcomes: (params, settings) =>
    allOrNothing(returnOf(settings).div(params.target), paidOn(limbo, { params, settings }, { result: params.target })),
});
