import { z } from 'zod';
import { count, prizeAndNext, type Shapes } from '../kit/shapes.js';

export const minesShapes: Shapes = {
  state: z.object({
    revealed: z.array(count).describe('The safe tiles found so far'),
    exploded: count.nullable(),
    ...prizeAndNext,
  }),
  draw: z.object({ mines: z.array(count).describe('Tiles, counted from 0, row by row') }),
};
