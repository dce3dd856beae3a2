import Fraction from 'fraction.js';
import { z } from 'zod';
import type { Dealer } from '../game.js';
import { fairly, ladder } from '../kit/ladder.js';
import { at, times } from '../kit/odds.js';
import { oneOf } from '../kit/paytable.js';

export const LEVELS = 9;
export const TOWERS = {
  easy: { eggs: 3, tiles: 4 },
  medium: { eggs: 2, tiles: 3 },
  hard: { eggs: 1, tiles: 2 },
  expert: { eggs: 1, tiles: 3 },
  master: { eggs: 1, tiles: 4 },
};

const options = { difficulty: oneOf(TOWERS) };
const pick = z.strictObject({ type: z.literal('pick'), tile: z.int().min(0).max(3) });
type Params = { difficulty: keyof typeof TOWERS };

const dealer: Dealer<Params, { eggs: number[][] }> = {
  params: z.object(options),
  reading: 'Each item taken is a tile with an egg. Each of the nine levels has a fresh pool.',
  floats: ({ difficulty }) => LEVELS * TOWERS[difficulty].eggs,
  draw: ({ difficulty }, random) => ({
    eggs: times(LEVELS, () => random.take(TOWERS[difficulty].eggs, TOWERS[difficulty].tiles)),
  }),
};

const nextChance = ({ difficulty }: Params) => new Fraction(TOWERS[difficulty].eggs, TOWERS[difficulty].tiles);

export const dragonTower = ladder<Params, { eggs: number[][] }, z.infer<typeof pick>, boolean>({
  id: 'dragon-tower',
  version: 1,
  summary: 'Climb nine levels by picking a tile with an egg on each; cash out before you pick one without.',
  settings: { houseEdge: '0.02' },
  paytables: TOWERS,
  params: z.strictObject(options),
  dealer,
  actions: [pick],
  autobetMoves: LEVELS,
  nextChance,
  choices: ({ difficulty }, { moves }) =>
    times(moves.length < LEVELS ? TOWERS[difficulty].tiles : 0, (tile) => ({ type: 'pick', tile })),
  resolve(params, { moves }, { tile }, { eggs }) {
    const found = at(eggs, moves.length).includes(tile);
    return { factor: fairly(found, nextChance(params)), seen: found };
  },
  view: (_params, { moves, seen }) => ({ picks: moves.map(({ tile }) => tile), levels: seen.filter(Boolean).length }),
});
