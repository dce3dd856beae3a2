import Fraction from 'fraction.js';
import { choose, paidOn, times } from '../kit/odds.js';
import { namesOf } from '../kit/paytable.js';
import { defineMath } from '../math.js';
import { fall, plinko } from './plinko.js';
import { PLINKO_PAYS } from './plinko.tables.js';

export const plinkoMath = defineMath(plinko, {
  examples: () => namesOf(PLINKO_PAYS).flatMap((risk) => times(9, (i) => ({ rows: 16 - i, risk }))),
  outcomes: (params, settings) =>
    times(params.rows + 1, (rights) => {
      const path = times(params.rows, (row) => (row < rights ? 'right' : 'left'));
      const chance = new Fraction(choose(params.rows, rights), 2n ** BigInt(params.rows));
      return { chance, multiplier: paidOn(plinko, { params, settings }, fall(params, path)) };
    }),
});
