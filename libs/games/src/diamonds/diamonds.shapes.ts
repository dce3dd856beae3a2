import { z } from 'zod';
import { GEMS } from '../kit/gems.js';
import type { Shapes } from '../kit/shapes.js';

export const diamondsShapes: Shapes = { draw: z.object({ gems: z.array(z.enum(GEMS)) }) };
