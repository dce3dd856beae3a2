import Fraction from 'fraction.js';
import { z } from 'zod';
import type { Dealer } from '../game.js';
import { type Climb, fairly, ladder } from '../kit/ladder.js';
import { upTo } from '../kit/odds.js';

const MAX_SIZE = 8;

const board = {
  size: z.int().min(3).max(MAX_SIZE).default(5),
  mines: z
    .int()
    .min(1)
    .lt(MAX_SIZE ** 2),
};
const reveal = z.strictObject({
  type: z.literal('reveal'),
  tile: z
    .int()
    .min(0)
    .lt(MAX_SIZE ** 2),
});

type Params = { size: number; mines: number };
type Reveal = z.infer<typeof reveal>;

const leavesSafeTile = z.refine<Params>(({ size, mines }) => mines < size ** 2, {
  path: ['mines'],
  error: 'must leave at least one safe tile',
});

const dealer: Dealer<Params, { mines: number[] }> = {
  params: z.object(board).check(leavesSafeTile),
  reading: 'Each item taken is a tile with a mine, counted from 0, row by row.',
  floats: ({ mines }) => mines,
  draw: ({ size, mines }, random) => ({ mines: random.take(mines, size ** 2) }),
};

function nextChance({ size, mines }: Params, { moves }: Climb<Reveal, boolean>): Fraction {
  return new Fraction(size ** 2 - mines - moves.length, size ** 2 - moves.length);
}

export const mines = ladder({
  id: 'mines',
  version: 1,
  summary: 'Reveal tiles on a mined board. Each safe tile raises the prize; cash out before a mine takes it.',
  settings: { houseEdge: '0.01' },
  params: z.strictObject(board).check(leavesSafeTile),
  dealer,
  actions: [reveal],
  autobetMoves: MAX_SIZE ** 2 - 1,
  nextChance,
  choices({ size, mines }, { moves }): Reveal[] {
    if (moves.length + mines === size ** 2) return [];
    const revealed = new Set(moves.map(({ tile }) => tile));
    return upTo(size ** 2).flatMap((tile) => (revealed.has(tile) ? [] : { type: 'reveal', tile }));
  },
  resolve(params, climb, { tile }, draw) {
    const safe = !draw.mines.includes(tile);
    return { factor: fairly(safe, nextChance(params, climb)), seen: safe };
  },
  view: (_params, { moves, seen }) => ({
    revealed: moves.filter((_, i) => seen[i]).map(({ tile }) => tile),
    exploded: moves.find((_, i) => !seen[i])?.tile ?? null,
  }),
});
