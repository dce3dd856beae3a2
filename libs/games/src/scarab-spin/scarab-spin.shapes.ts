import { z } from 'zod';
import { count, type Shapes } from '../kit/shapes.js';
import { slotDraw, symbols } from '../slots/slot.shapes.js';

export const scarabSpinShapes: Shapes = { draw: slotDraw({ stops: z.array(count), cells: symbols }) };
