import Fraction from 'fraction.js';
import { z } from 'zod';
import { dealGems, GEM_READING, HAND_SIZE, patternOf, PATTERNS } from '../kit/gems.js';
import { oneStep } from '../kit/one-step.js';

const PAYS = { better: '1.97', equal: '1', worse: '0' };

export const diamondPoker = oneStep({
  id: 'diamond-poker',
  version: 1,
  summary: 'The dealer and the player each get five gems. The better pattern wins.',
  paytables: { pays: PAYS, patterns: PATTERNS },
  params: z.strictObject({}),
  dealer: {
    params: z.object({}),
    reading: `${GEM_READING}. The first five are the dealer's.`,
    floats: () => 2 * HAND_SIZE,
    draw: (_params, random) => ({ dealer: dealGems(random), player: dealGems(random) }),
  },
  pays(_params, { dealer, player }) {
    const lead = PATTERNS.indexOf(patternOf(player)) - PATTERNS.indexOf(patternOf(dealer));
    return new Fraction(lead > 0 ? PAYS.better : lead === 0 ? PAYS.equal : PAYS.worse);
  },
});
