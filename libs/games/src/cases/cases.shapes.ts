import { z } from 'zod';
import { decimal, type Shapes } from '../kit/shapes.js';

export const casesShapes: Shapes = { draw: z.object({ multiplier: decimal }) };
