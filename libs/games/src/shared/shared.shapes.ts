import { z } from 'zod';
import { decimal, type Shapes } from '../kit/shapes.js';

const draw = z.object({ point: decimal });

export const crashShapes: Shapes = { draw, action: z.strictObject({ type: z.literal('cashout') }) };
export const slideShapes: Shapes = { draw };
