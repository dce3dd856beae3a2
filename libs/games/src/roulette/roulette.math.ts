import { equallyLikely, paidOn, times } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { POCKETS, roulette } from './roulette.js';

export const rouletteMath = defineMath(roulette, {
  examples: () => ['red', 'dozen1', [1, 2, 4, 5], 17].map((on) => ({ bets: [{ on, amount: '1' }] })),
  outcomes: (params, settings) =>
    equallyLikely(times(POCKETS, (pocket) => paidOn(roulette, { params, settings }, { pocket }))),
});
