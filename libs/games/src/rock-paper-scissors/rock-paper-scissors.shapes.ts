import { z } from 'zod';
import { count, prizeSoFar, type Shapes } from '../kit/shapes.js';
import { HANDS } from './rock-paper-scissors.js';

const hand = z.enum(HANDS);

export const rockPaperScissorsShapes: Shapes = {
  state: z.object({
    throws: z.array(z.object({ house: hand, result: z.enum(['tie', 'win', 'loss']) })),
    wins: count,
    ...prizeSoFar,
  }),
  draw: z.object({ hands: z.array(hand) }),
};
