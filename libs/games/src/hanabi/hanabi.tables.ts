/**
 * The weights, the ladder and the feature are as published in the article "Designing Hanabi". The lines and most pays
 * are ours, fitted to its statistics. Pays are in line bets: tenths of the stake.
 */
import { SlotDefinition } from '../slots/definition.js';
import { linesOf } from '../slots/slot.js';

export const HANABI_CAP = 2_000;

const edition = (fiveUchiwa: number) =>
  SlotDefinition.parse({
    id: 'hanabi',
    symbols: [
      { id: 'wild', weight: 3 },
      { id: 'scatter', weight: 2 },
      { id: 'kingyo', weight: 4, pays: { 3: 30, 4: 100, 5: 400 } },
      { id: 'chochin', weight: 5, pays: { 3: 20, 4: 60, 5: 250 } },
      { id: 'uchiwa', weight: 6, pays: { 3: 15, 4: 40, 5: fiveUchiwa } },
      { id: 'taiko', weight: 8, pays: { 3: 10, 4: 30, 5: 100 } },
      { id: 'dango', weight: 9, pays: { 3: 8, 4: 25, 5: 80 } },
      { id: 'yakisoba', weight: 12, pays: { 3: 6, 4: 16, 5: 50 } },
      { id: 'suzu', weight: 12, pays: { 3: 5, 4: 12, 5: 40 } },
    ],
    wildsPayAs: 'kingyo',
    lines: linesOf('11111 00000 22222 01210 21012 00122 22100 10121 12101 01112'),
    scatterPays: { 3: 20, 4: 50, 5: 200 },
    freeSpins: 10,
    retriggerSpins: 4,
    maxFreeSpins: 22,
    ladder: [1, 1, 2, 2, 3, 3, 3, 5],
    cap: HANABI_CAP,
  });

export const HANABI_EDITIONS = new Map([
  ['96.1', edition(180)],
  ['95.8', edition(150)],
]);
