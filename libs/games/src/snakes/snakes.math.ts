import { ONE_MOVE } from '../kit/ladder.js';
import { equallyLikely, merged, ONE, times } from '../kit/odds.js';
import { namesOf } from '../kit/paytable.js';
import { defineMath, type Outcome } from '../math.js';
import { factorOf, ROLL, ROLLS, snakes } from './snakes.js';
import { SNAKES_PAYS } from './snakes.tables.js';

const TOTALS = times(36, (pair) => Math.floor(pair / 6) + (pair % 6) + 2);

export const snakesMath = defineMath(snakes, {
  strategy: ONE_MOVE,
  examples: () =>
    namesOf(SNAKES_PAYS).flatMap((difficulty) => [{ difficulty }, { difficulty, moves: times(ROLLS, () => ROLL) }]),
  outcomes(params) {
    let outcomes: Outcome[] = [{ chance: ONE, multiplier: ONE }];
    for (let roll = 0; roll < (params.moves?.length ?? 1); roll++) {
      const factors = equallyLikely(TOTALS.map((total) => factorOf(params, roll, total)));
      const after = outcomes.flatMap(({ chance, multiplier }) =>
        factors.map((factor) => ({ chance: chance.mul(factor.chance), multiplier: multiplier.mul(factor.multiplier) })),
      );
      outcomes = merged(after);
    }
    return outcomes;
  },
});
