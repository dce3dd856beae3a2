import { z } from 'zod';
import { decimal, type Shapes } from '../kit/shapes.js';

export const limboShapes: Shapes = { draw: z.object({ result: decimal }) };
