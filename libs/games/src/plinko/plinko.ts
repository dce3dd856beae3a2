import Fraction from 'fraction.js';
import { z } from 'zod';
import type { Dealer } from '../game.js';
import { at, times } from '../kit/odds.js';
import { oneStep } from '../kit/one-step.js';
import { oneOf, type Rows } from '../kit/paytable.js';
import { PLINKO_PAYS } from './plinko.tables.js';

const params = z.strictObject({ rows: z.int().min(8).max(16), risk: oneOf(PLINKO_PAYS) });
type Params = z.infer<typeof params>;
type Draw = { path: ('left' | 'right')[]; slot: number; multiplier: string };

export function fall({ rows, risk }: Params, path: Draw['path']): Draw {
  const pays: Rows = PLINKO_PAYS[risk];
  const slot = path.filter((turn) => turn === 'right').length;
  return { path, slot, multiplier: at(pays[rows], slot) };
}

const dealer: Dealer<Params, Draw> = {
  params,
  reading: '0 is left and 1 is right. The slot is the count of rights, and the table gives its multiplier.',
  floats: ({ rows }) => rows,
  draw: (board, random) =>
    fall(
      board,
      times(board.rows, () => (random.below(2) === 0 ? 'left' : 'right')),
    ),
};

export const plinko = oneStep({
  id: 'plinko',
  version: 1,
  summary: 'A ball falls left or right at each row of pins, and its slot sets the prize.',
  paytables: PLINKO_PAYS,
  params,
  dealer,
  pays: (_params, { multiplier }) => new Fraction(multiplier),
});
