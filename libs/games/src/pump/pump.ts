import Fraction from 'fraction.js';
import { z } from 'zod';
import type { Dealer } from '../game.js';
import { type Climb, fairly, ladder } from '../kit/ladder.js';
import { oneOf } from '../kit/paytable.js';

export const POPS = { easy: 1, medium: 3, hard: 5, expert: 10 };
export const PLACES = 25;
export const PUMP = { type: 'pump' } as const;

const options = { difficulty: oneOf(POPS) };
type Params = { difficulty: keyof typeof POPS };

const dealer: Dealer<Params, { pops: number[]; safePumps: number }> = {
  params: z.object(options),
  reading: 'Each item taken is a pop. The lowest is the count of safe pumps.',
  floats: ({ difficulty }) => POPS[difficulty],
  draw({ difficulty }, random) {
    const pops = random.take(POPS[difficulty], PLACES);
    return { pops, safePumps: Math.min(...pops) };
  },
};

function nextChance({ difficulty }: Params, { moves }: Climb<typeof PUMP, boolean>): Fraction {
  return new Fraction(PLACES - POPS[difficulty] - moves.length, PLACES - moves.length);
}

export const pump = ladder({
  id: 'pump',
  version: 1,
  summary: 'Pump a balloon. Each pump raises the prize; cash out before it pops.',
  settings: { houseEdge: '0.02' },
  paytables: { pops: POPS },
  params: z.strictObject(options),
  dealer,
  actions: [z.strictObject({ type: z.literal('pump') })],
  autobetMoves: PLACES - 1,
  nextChance,
  choices: ({ difficulty }, { moves }) => (moves.length + POPS[difficulty] < PLACES ? [PUMP] : []),
  resolve(params, climb, _move, { safePumps }) {
    const safe = climb.moves.length < safePumps;
    return { factor: fairly(safe, nextChance(params, climb)), seen: safe };
  },
  view: (_params, { seen }) => ({ pumps: seen.filter(Boolean).length, popped: seen.includes(false) }),
});
