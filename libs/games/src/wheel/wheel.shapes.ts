import { z } from 'zod';
import { count, decimal, type Shapes } from '../kit/shapes.js';

export const wheelShapes: Shapes = { draw: z.object({ index: count, multiplier: decimal }) };
