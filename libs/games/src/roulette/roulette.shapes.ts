import { z } from 'zod';
import { count, type Shapes } from '../kit/shapes.js';

export const rouletteShapes: Shapes = { draw: z.object({ pocket: count }) };
