import { z } from 'zod';
import { count, prizeAndNext, type Shapes } from '../kit/shapes.js';

export const dragonTowerShapes: Shapes = {
  state: z.object({ picks: z.array(count), levels: count.describe('How many have been climbed'), ...prizeAndNext }),
  draw: z.object({ eggs: z.array(z.array(count)).describe('The tiles with an egg, level by level') }),
};
