import { z } from 'zod';
import { GEMS } from '../kit/gems.js';
import type { Shapes } from '../kit/shapes.js';

const hand = z.array(z.enum(GEMS));

export const diamondPokerShapes: Shapes = { draw: z.object({ dealer: hand, player: hand }) };
