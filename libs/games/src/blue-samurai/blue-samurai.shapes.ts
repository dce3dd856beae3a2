import { z } from 'zod';
import type { Shapes } from '../kit/shapes.js';
import { slotDraw, symbols } from '../slots/slot.shapes.js';

export const blueSamuraiShapes: Shapes = {
  draw: slotDraw({ type: z.enum(['regular', 'bonus', 'special']), tiles: symbols }),
};
