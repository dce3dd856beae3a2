import { z } from 'zod';
import { oneOf } from '../kit/paytable.js';
import { cards, count, type Shapes } from '../kit/shapes.js';
import { PAYS } from './video-poker.hand.js';

export const videoPokerShapes: Shapes = {
  state: z.object({
    hand: cards,
    category: oneOf(PAYS),
    held: z.array(count).nullable().describe('Null until the draw'),
  }),
  draw: z.object({ deck: cards }),
};
