import { fromHundredths } from '../kit/hundredths.js';
import { equallyLikely, paidOn, times } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { dice, ROLLS } from './dice.js';

export const diceMath = defineMath(dice, {
  examples: () => [
    { target: '50.50', condition: 'above' },
    { target: '0.01', condition: 'below' },
  ],
  outcomes: (params, settings) =>
    equallyLikely(times(ROLLS, (roll) => paidOn(dice, { params, settings }, { roll: fromHundredths(roll) }))),
});
