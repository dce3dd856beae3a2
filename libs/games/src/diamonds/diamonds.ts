import Fraction from 'fraction.js';
import { z } from 'zod';
import { dealGems, GEM_READING, HAND_SIZE, type Pattern, patternOf } from '../kit/gems.js';
import { oneStep } from '../kit/one-step.js';

const PAYS: Record<Pattern, string> = {
  nothing: '0',
  pair: '0.1',
  twoPair: '2',
  threeOfAKind: '3',
  fullHouse: '4',
  fourOfAKind: '5',
  fiveOfAKind: '50',
};

export const diamonds = oneStep({
  id: 'diamonds',
  version: 1,
  summary: 'Five gems of seven colours are dealt, and their pattern sets the prize.',
  paytables: PAYS,
  params: z.strictObject({}),
  dealer: {
    params: z.object({}),
    reading: `${GEM_READING}.`,
    floats: () => HAND_SIZE,
    draw: (_params, random) => ({ gems: dealGems(random) }),
  },
  pays: (_params, { gems }) => new Fraction(PAYS[patternOf(gems)]),
});
