import { z } from 'zod';
import { count, decimal, type Shapes } from '../kit/shapes.js';

export const plinkoShapes: Shapes = {
  draw: z.object({ path: z.array(z.enum(['left', 'right'])), slot: count, multiplier: decimal }),
};
