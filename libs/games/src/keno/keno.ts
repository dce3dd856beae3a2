import Fraction from 'fraction.js';
import { z } from 'zod';
import { at } from '../kit/odds.js';
import { oneStep } from '../kit/one-step.js';
import { oneOf, type Rows } from '../kit/paytable.js';
import { KENO_PAYS } from './keno.tables.js';

export const NUMBERS = 40;
export const DRAWN = 10;

const picks = z
  .array(z.int().min(1).max(NUMBERS))
  .min(1)
  .max(DRAWN)
  .refine((numbers) => new Set(numbers).size === numbers.length, 'must all be different');

export const keno = oneStep({
  id: 'keno',
  version: 1,
  summary: 'Pick up to ten of forty numbers. Ten are drawn, and the number of hits sets the prize.',
  paytables: KENO_PAYS,
  params: z.strictObject({ picks, risk: oneOf(KENO_PAYS) }),
  dealer: {
    params: z.object({}),
    reading: 'Each item taken, plus 1, is a number drawn.',
    floats: () => DRAWN,
    draw: (_params, random) => ({ drawn: random.take(DRAWN, NUMBERS).map((index) => index + 1) }),
  },
  pays(params, { drawn }) {
    const pays: Rows = KENO_PAYS[params.risk];
    return new Fraction(at(pays[params.picks.length], params.picks.filter((pick) => drawn.includes(pick)).length));
  },
});
