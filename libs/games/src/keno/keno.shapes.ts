import { z } from 'zod';
import { count, type Shapes } from '../kit/shapes.js';

export const kenoShapes: Shapes = { draw: z.object({ drawn: z.array(count) }) };
