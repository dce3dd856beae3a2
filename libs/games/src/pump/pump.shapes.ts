import { z } from 'zod';
import { count, prizeAndNext, type Shapes } from '../kit/shapes.js';

export const pumpShapes: Shapes = {
  state: z.object({ pumps: count, popped: z.boolean(), ...prizeAndNext }),
  draw: z.object({ pops: z.array(count), safePumps: count }),
};
