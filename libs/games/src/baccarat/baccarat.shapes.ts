import { z } from 'zod';
import { cards, type Shapes } from '../kit/shapes.js';

export const baccaratShapes: Shapes = {
  draw: z.object({
    cards: cards.describe('All six, of which the hands may use fewer'),
    player: cards,
    banker: cards,
    winner: z.enum(['player', 'banker', 'tie']),
  }),
};
