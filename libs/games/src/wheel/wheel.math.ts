import { equallyLikely, paidOn, times } from '../kit/odds.js';
import { namesOf } from '../kit/paytable.js';
import { defineMath } from '../math.js';
import { SEGMENTS, stopAt, wheel } from './wheel.js';
import { WHEEL_PAYS } from './wheel.tables.js';

export const wheelMath = defineMath(wheel, {
  examples: () => namesOf(WHEEL_PAYS).flatMap((risk) => SEGMENTS.map((segments) => ({ segments, risk }))),
  outcomes: (params, settings) =>
    equallyLikely(times(params.segments, (index) => paidOn(wheel, { params, settings }, stopAt(params, index)))),
});
