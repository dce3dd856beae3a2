/** Scarab Spin and Tome of Life are one model under two names. */
import { z } from 'zod';
import { cached } from '../kit/cached.js';
import { at } from '../kit/odds.js';
import { asText } from '../kit/paytable.js';
import { bestReading, LineReader, REELS, WILD } from '../slots/lines.js';
import { Machine } from '../slots/machine.js';
import { slotGame } from '../slots/slot-game.js';
import { type Mode, stripReel } from '../slots/slot.js';
import {
  FEATURE,
  FREE_SPIN_FACTOR,
  LINE_PAYS,
  LINES,
  SCATTER_PAYS,
  STRIPS,
  WILD_FACTOR,
} from './scarab-spin.tables.js';

const SYMBOLS = [...Object.keys(LINE_PAYS), 'scatter'];
const REEL_STRIPS = STRIPS.map((strip) => stripReel(strip.map((symbol) => SYMBOLS.indexOf(symbol))));

const modeOf = cached((factor: number): Mode => {
  const reader = new LineReader(SYMBOLS, (run) => {
    const win = bestReading(LINE_PAYS, run, WILD_FACTOR);
    const isFiveWilds = win?.symbol === WILD && win.count === REELS;
    return win && !isFiveWilds ? { ...win, factor: win.factor * factor } : win;
  });
  return { reader, factor };
});

/** A credit is one line's bet. */
const machineOf = cached(
  (lines: number) =>
    new Machine({
      symbols: SYMBOLS,
      reels: REEL_STRIPS,
      lines: LINES.slice(0, lines),
      creditsPerStake: lines,
      scatterPays: SCATTER_PAYS.map((stakes) => stakes * lines),
      paid: modeOf(1),
      free: modeOf(FREE_SPIN_FACTOR),
      feature: FEATURE,
      record: ({ cells, picks }) => ({ stops: picks, cells }),
    }),
);

const lines = z
  .int()
  .min(1)
  .max(LINES.length)
  .default(LINES.length)
  .describe('The first so many lines share the stake');

const named = (id: string) =>
  slotGame({
    id,
    version: 1,
    summary:
      'Five reels and up to twenty lines. Wilds double a win, and three scatters start free spins at triple pay.',
    paytables: {
      reels: STRIPS,
      lines: LINES,
      linePays: asText(LINE_PAYS),
      scatterPays: Object.fromEntries([2, 3, 4, 5].map((count) => [count, String(at(SCATTER_PAYS, count))])),
    },
    params: z.strictObject({ lines }),
    drawParams: z.object({ lines }),
    floats: REELS,
    reading: "Each number is where a reel's strip stops, with that symbol in the middle row. Five make a spin.",
    machine: (params) => machineOf(params.lines),
  });

export const scarabSpin = named('scarab-spin');
export const tomeOfLife = named('tome-of-life');
