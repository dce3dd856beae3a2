import type { Shapes } from '../kit/shapes.js';
import { slotDraw, symbols } from '../slots/slot.shapes.js';

export const hanabiShapes: Shapes = { draw: slotDraw({ cells: symbols }) };
