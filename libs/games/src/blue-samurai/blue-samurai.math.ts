import Fraction from 'fraction.js';
import { at, choose, ONE } from '../kit/odds.js';
import { defineSlotMath } from '../slots/slot.math.js';
import { blueSamurai, INNER, INNER_TILES, SAMURAI } from './blue-samurai.js';
import { SPECIAL_PAYS, SPECIAL_SPINS, SYMBOLS, WEIGHTS } from './blue-samurai.tables.js';

/** A tile ends without a samurai only if every special spin misses it, and no tile sways another. */
const missed = ONE.sub(new Fraction(at(WEIGHTS.inner, SYMBOLS.indexOf(SAMURAI)), INNER.faces.length)).pow(
  SPECIAL_SPINS,
);

export const blueSamuraiMath = defineSlotMath(blueSamurai, {
  examples: () => [{}],
  sidePrizes: SPECIAL_PAYS.map((credits, count) => ({
    win: { symbol: 'special', count, credits, factor: 1 },
    chance: ONE.sub(missed)
      .pow(count)
      .mul(missed.pow(INNER_TILES - count))
      .mul(choose(INNER_TILES, count)),
  })),
});
