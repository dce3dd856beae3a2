import Fraction from 'fraction.js';
import { paidOn } from '../kit/odds.js';
import { namesOf } from '../kit/paytable.js';
import { defineMath } from '../math.js';
import { cases, MILLION } from './cases.js';
import { CASES_PAYS } from './cases.tables.js';

export const casesMath = defineMath(cases, {
  examples: () => namesOf(CASES_PAYS).map((difficulty) => ({ difficulty })),
  outcomes: (params, settings) =>
    CASES_PAYS[params.difficulty].map(({ multiplier, perMillion }) => ({
      chance: new Fraction(perMillion, MILLION),
      multiplier: paidOn(cases, { params, settings }, { multiplier }),
    })),
});
