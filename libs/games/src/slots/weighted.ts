/** The Hanabi kind: fifteen cells drawn one by one from the same weights, and a ladder through the free spins. */
import { z } from 'zod';
import { times } from '../kit/odds.js';
import { ROWS, type SlotDefinition } from './definition.js';
import { type LinePays, LineReader, REELS, winOf } from './lines.js';
import { Machine } from './machine.js';
import { weightedReel } from './slot.js';

export const WEIGHTED_RULES = {
  params: z.strictObject({}),
  drawParams: z.object({}),
  floats: REELS * ROWS,
  reading:
    'Each number is walked through the weights of the symbols, in order. Fifteen make a spin: down each reel, left to right.',
};

export function weightedMachine(definition: SlotDefinition): Machine {
  const { lines, scatterPays, wildsPayAs } = definition;
  const symbols = definition.symbols.map(({ id }) => id);
  const reel = weightedReel(
    ROWS,
    definition.symbols.map(({ weight }) => weight),
  );
  const credits = (row: object = {}) => Object.fromEntries(Object.entries(row).map(([n, pay]) => [n, Number(pay)]));
  const pays: LinePays = Object.fromEntries(definition.symbols.map(({ id, pays: row }) => [id, credits(row)]));
  // The first cell that is not wild names the line, even where its wilds alone would pay more.
  const reader = new LineReader(symbols, (run) => winOf(pays, run.symbol ?? wildsPayAs, run.length));
  const mode = { reader, factor: 1 };
  return new Machine({
    symbols,
    reels: times(REELS, () => reel),
    lines,
    creditsPerStake: lines.length,
    scatterPays: [0, 0, 0, scatterPays[3], scatterPays[4], scatterPays[5]].map(Number),
    paid: mode,
    free: mode,
    feature: {
      spins: definition.freeSpins,
      retriggerSpins: definition.retriggerSpins,
      maxSpins: definition.maxFreeSpins,
      ladder: definition.ladder.map(Number),
    },
    cap: Number(definition.cap),
    record: ({ cells }) => ({ cells }),
  });
}
