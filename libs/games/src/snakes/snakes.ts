import Fraction from 'fraction.js';
import { z } from 'zod';
import { ladder } from '../kit/ladder.js';
import { at, times } from '../kit/odds.js';
import { oneOf } from '../kit/paytable.js';
import { SNAKES_PAYS } from './snakes.tables.js';

export const ROLLS = 5;
export const ROLL = { type: 'roll' } as const;

type Params = { difficulty: keyof typeof SNAKES_PAYS };
type Draw = { dice: number[]; totals: number[] };

export function factorOf({ difficulty }: Params, roll: number, total: number): Fraction {
  return new Fraction(at(SNAKES_PAYS[difficulty][roll === 0 ? 'firstRoll' : 'laterRolls'], total - 2));
}

export const snakes = ladder<Params, Draw, typeof ROLL, { dice: number[]; total: number }>({
  id: 'snakes',
  version: 1,
  summary: 'Roll two dice up to five times. Each total multiplies the prize, or lands on a snake and loses it.',
  settings: {},
  paytables: SNAKES_PAYS,
  params: z.strictObject({ difficulty: oneOf(SNAKES_PAYS) }),
  dealer: {
    params: z.object({}),
    reading: 'Each number, plus 1, is a die. Each two dice make a total.',
    floats: () => 2 * ROLLS,
    draw(_params, random) {
      const dice = times(2 * ROLLS, () => random.below(6) + 1);
      return { dice, totals: times(ROLLS, (roll) => at(dice, 2 * roll) + at(dice, 2 * roll + 1)) };
    },
  },
  actions: [z.strictObject({ type: z.literal('roll') })],
  autobetMoves: ROLLS,
  choices: (_params, { moves }) => (moves.length < ROLLS ? [ROLL] : []),
  resolve(params, { moves: { length: roll } }, _move, { dice, totals }) {
    const total = at(totals, roll);
    return { factor: factorOf(params, roll, total), seen: { dice: dice.slice(2 * roll, 2 * roll + 2), total } };
  },
  factors: (params, { moves }) => times(36, (i) => factorOf(params, moves.length, 2 + (i % 6) + Math.floor(i / 6))),
  view: (_params, { seen }) => ({ rolls: seen }),
});
