import { z } from 'zod';
import { prizeAndNext, type Shapes } from '../kit/shapes.js';
import { SIDES } from './flip.js';

const flips = z.array(z.enum(SIDES));

export const flipShapes: Shapes = { state: z.object({ flips, ...prizeAndNext }), draw: z.object({ flips }) };
