import Fraction from 'fraction.js';
import { z } from 'zod';
import type { Dealer } from '../game.js';
import { oneStep } from '../kit/one-step.js';
import { oneOf } from '../kit/paytable.js';
import { CASES_PAYS } from './cases.tables.js';

export const MILLION = 1_000_000;

const params = z.strictObject({ difficulty: oneOf(CASES_PAYS) });

const dealer: Dealer<z.infer<typeof params>, { multiplier: string }> = {
  params,
  reading:
    "The prize is the first row at which the table's chances add up to the float or more. The " +
    "uniform scheme uses (number + 1) / 1,000,000 in the float's place.",
  floats: () => 1,
  draw({ difficulty }, random) {
    // Both are exact. A float that is on the line between two rows belongs to the first.
    const point = random.scheme === 'uniform' ? random.below(MILLION) + 1 : random.float() * MILLION;
    let upTo = 0;
    const prize = CASES_PAYS[difficulty].find(({ perMillion }) => point <= (upTo += perMillion));
    if (!prize) throw new RangeError(`the chances of ${difficulty} do not add up to 1`);
    return { multiplier: prize.multiplier };
  },
};

export const cases = oneStep({
  id: 'cases',
  version: 1,
  summary: 'Open a case, which holds one prize from a table of weighted prizes.',
  paytables: CASES_PAYS,
  params,
  dealer,
  pays: (_params, { multiplier }) => new Fraction(multiplier),
});
