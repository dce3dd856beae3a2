import Fraction from 'fraction.js';
import { z } from 'zod';
import { NOTHING } from '../kit/odds.js';
import { oneStep } from '../kit/one-step.js';
import { namesOf, oneOf } from '../kit/paytable.js';
import { amountsOf, spreadOver, spreadPays } from '../kit/spread.js';
import { isInsideSpot, OUTSIDE_SPOTS, SPOT_COUNT } from './roulette.layout.js';

export const POCKETS = 37;

const number = z.int().min(0).lt(POCKETS);

const inside = z
  .array(number)
  .max(6)
  .overwrite((numbers) => numbers.toSorted((a, b) => a - b))
  .refine(isInsideSpot, 'must be a straight, split, street, corner or six line');

const spot = z.union(
  [number, inside, oneOf(OUTSIDE_SPOTS)],
  `must be a number, a list of neighbouring numbers, or one of ${namesOf(OUTSIDE_SPOTS).join(', ')}`,
);

export const roulette = oneStep({
  id: 'roulette',
  version: 1,
  summary: 'Single-zero roulette. A spot pays 36 over the count of numbers that it covers.',
  paytables: {
    pays: {
      straight: '36',
      split: '18',
      street: '12',
      corner: '9',
      sixLine: '6',
      dozen: '3',
      column: '3',
      evenChance: '2',
    },
    spots: OUTSIDE_SPOTS,
  },
  params: spreadOver(spot, SPOT_COUNT),
  spread: amountsOf,
  dealer: {
    params: z.object({}),
    reading: 'The number is the pocket.',
    floats: () => 1,
    draw: (_params, random) => ({ pocket: random.below(POCKETS) }),
  },
  pays: (params, { pocket }) =>
    spreadPays(params, (on) => {
      const covered = typeof on === 'string' ? OUTSIDE_SPOTS[on] : [on].flat();
      return covered.includes(pocket) ? new Fraction(36, covered.length) : NOTHING;
    }),
});
