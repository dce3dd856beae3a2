import { everyHand } from '../kit/gems.js';
import { equallyLikely, paidOn } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { diamonds } from './diamonds.js';

export const diamondsMath = defineMath(diamonds, {
  examples: () => [{}],
  outcomes: (params, settings) =>
    equallyLikely(everyHand().map((gems) => paidOn(diamonds, { params, settings }, { gems }))),
});
