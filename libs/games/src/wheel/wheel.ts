import Fraction from 'fraction.js';
import { z } from 'zod';
import type { Dealer } from '../game.js';
import { at } from '../kit/odds.js';
import { oneStep } from '../kit/one-step.js';
import { oneOf } from '../kit/paytable.js';
import { WHEEL_PAYS } from './wheel.tables.js';

export const SEGMENTS = [10, 20, 30, 40, 50] as const;

const params = z.strictObject({ segments: z.literal(SEGMENTS), risk: oneOf(WHEEL_PAYS) });
type Params = z.infer<typeof params>;
type Draw = { index: number; multiplier: string };

export function stopAt({ segments, risk }: Params, index: number): Draw {
  return { index, multiplier: at(WHEEL_PAYS[risk][segments], index) };
}

const dealer: Dealer<Params, Draw> = {
  params,
  reading: "The number is the segment's index, and the table gives its multiplier.",
  floats: () => 1,
  draw: (options, random) => stopAt(options, random.below(options.segments)),
};

export const wheel = oneStep({
  id: 'wheel',
  version: 1,
  summary: 'A wheel stops on one of its equal segments, which sets the prize.',
  paytables: WHEEL_PAYS,
  params,
  dealer,
  pays: (_params, { multiplier }) => new Fraction(multiplier),
});
