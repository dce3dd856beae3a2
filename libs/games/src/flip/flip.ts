import type { Draws } from '@croupier/fairness';
import Fraction from 'fraction.js';
import { z } from 'zod';
import { fairly, ladder } from '../kit/ladder.js';
import { at, times } from '../kit/odds.js';

export const FLIPS = 20;
export const EVENS = new Fraction(1, 2);
export const SIDES = ['heads', 'tails'] as const;

const call = z.strictObject({ type: z.literal('call'), side: z.enum(SIDES) });
type Side = (typeof SIDES)[number];

/** The published rule gives tails the float 0.5 itself, which is one word more than half. */
function toss(random: Draws): Side {
  return (random.scheme === 'uniform' ? random.below(2) === 0 : random.float() <= 0.5) ? 'tails' : 'heads';
}

export const flip = ladder<object, { flips: Side[] }, z.infer<typeof call>, Side>({
  id: 'flip',
  version: 1,
  summary: 'Call up to twenty tosses of a coin. Each right call doubles the prize.',
  settings: { houseEdge: '0.02' },
  params: z.strictObject({}),
  dealer: {
    params: z.object({}),
    reading: 'A float up to and including 0.5 is tails, and any other heads. In the uniform scheme, 0 is tails.',
    floats: () => FLIPS,
    draw: (_params, random) => ({ flips: times(FLIPS, () => toss(random)) }),
  },
  actions: [call],
  autobetMoves: FLIPS,
  nextChance: () => EVENS,
  choices: (_params, { moves }) => (moves.length < FLIPS ? SIDES.map((side) => ({ type: 'call', side })) : []),
  resolve(_params, { moves }, { side }, { flips }) {
    const seen = at(flips, moves.length);
    return { factor: fairly(seen === side, EVENS), seen };
  },
  view: (_params, { seen }) => ({ flips: seen }),
});
