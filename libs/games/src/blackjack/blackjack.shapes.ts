import { z } from 'zod';
import { cards, count, type Shapes } from '../kit/shapes.js';

export const blackjackShapes: Shapes = {
  state: z.object({
    dealer: cards.describe('Only the first, until the round is over'),
    dealerTotal: count,
    hands: z.array(z.object({ cards, total: count, doubled: z.boolean() })),
    activeHand: count.nullable().describe('The index of the hand whose turn it is'),
    insured: z.boolean(),
  }),
  draw: z.object({ cards }),
};
