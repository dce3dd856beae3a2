import { z } from 'zod';
import { count, prizeSoFar, type Shapes } from '../kit/shapes.js';

export const snakesShapes: Shapes = {
  state: z.object({ rolls: z.array(z.object({ dice: z.array(count), total: count })), ...prizeSoFar }),
  draw: z.object({ dice: z.array(count), totals: z.array(count) }),
};
