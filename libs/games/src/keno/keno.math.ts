import Fraction from 'fraction.js';
import { choose, paidOn, times } from '../kit/odds.js';
import { namesOf } from '../kit/paytable.js';
import { defineMath } from '../math.js';
import { DRAWN, keno, NUMBERS } from './keno.js';
import { KENO_PAYS } from './keno.tables.js';

const first = (count: number) => times(count, (i) => i + 1);

export const kenoMath = defineMath(keno, {
  examples: () => namesOf(KENO_PAYS).flatMap((risk) => times(DRAWN, (i) => ({ picks: first(DRAWN - i), risk }))),
  outcomes(params, settings) {
    const { picks } = params;
    const others = first(NUMBERS).filter((number) => !picks.includes(number));
    return times(picks.length + 1, (hits) => {
      const drawn = [...picks.slice(0, hits), ...others.slice(0, DRAWN - hits)];
      const ways = choose(picks.length, hits) * choose(others.length, DRAWN - hits);
      const chance = new Fraction(ways, choose(NUMBERS, DRAWN));
      return { chance, multiplier: paidOn(keno, { params, settings }, { drawn }) };
    });
  },
});
