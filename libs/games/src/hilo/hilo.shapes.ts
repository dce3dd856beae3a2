import { z } from 'zod';
import { namesOf } from '../kit/paytable.js';
import { card, cards, count, decimal, prizeSoFar, type Shapes } from '../kit/shapes.js';
import { GUESSES } from './hilo.js';

const chances = z.object(Object.fromEntries(namesOf(GUESSES).map((guess) => [guess, decimal.optional()])));

export const hiloShapes: Shapes = {
  state: z.object({
    card,
    cards: cards.describe('Those dealt so far'),
    skipsLeft: count,
    chances: chances.describe('Of each guess that is on offer'),
    ...prizeSoFar,
  }),
  draw: z.object({ cards }),
};
