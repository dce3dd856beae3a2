import { z } from 'zod';
import { decimal, type Shapes } from '../kit/shapes.js';

export const diceShapes: Shapes = { draw: z.object({ roll: decimal.describe('From 0.00 to 100.00') }) };
