/** The figures of Stake's game, as public verifiers of its scheme give them. */
import type { LinePays } from '../slots/lines.js';
import { type Feature, linesOf } from '../slots/slot.js';

export const STRIPS = [
  [
    'five queen ten three jack ace four ten queen two nine ten scatter queen jack',
    'wild queen ace two king one queen five king four ten one nine three ten',
  ],
  [
    'queen jack three queen ace wild queen jack five nine queen three king one jack',
    'two ten one nine scatter ace four ten king two jack queen five jack four',
  ],
  [
    'king nine five ten three king jack wild queen ten three nine jack one ace',
    'ten four ace king one nine ten two queen nine four king five nine scatter',
  ],
  [
    'king nine five ace two jack one ten four jack three queen five jack ten',
    'four ace queen scatter ten king three jack four nine ace two nine ace wild',
  ],
  [
    'three ten jack two king ten wild king nine one ten five ace jack scatter',
    'nine ace four queen ace four ten five queen three nine wild jack two queen',
    'king five jack ten three queen four nine one ace nine',
  ],
].map((parts) => parts.join(' ').split(' '));

export const LINES = [
  '11111 00000 22222 01210 21012 00122 22100 10121 12101 01112',
  '21110 10012 12210 11012 11210 00121 22101 10122 12100 00012',
].flatMap(linesOf);

/** In line bets. */
export const LINE_PAYS: LinePays = {
  wild: { 2: 10, 3: 200, 4: 2000, 5: 10000 },
  one: { 2: 2, 3: 25, 4: 100, 5: 750 },
  two: { 2: 2, 3: 25, 4: 100, 5: 750 },
  three: { 3: 15, 4: 100, 5: 400 },
  four: { 3: 10, 4: 75, 5: 250 },
  five: { 3: 10, 4: 50, 5: 250 },
  ace: { 3: 10, 4: 50, 5: 125 },
  king: { 3: 5, 4: 50, 5: 100 },
  queen: { 3: 5, 4: 25, 5: 100 },
  jack: { 3: 5, 4: 25, 5: 100 },
  ten: { 3: 5, 4: 25, 5: 100 },
  nine: { 2: 2, 3: 5, 4: 25, 5: 100 },
};

/** In whole stakes, by the number of scatters. */
export const SCATTER_PAYS = [0, 0, 2, 6, 50, 500];

export const WILD_FACTOR = 2;
export const FREE_SPIN_FACTOR = 3;
export const FEATURE: Feature = { spins: 15, retriggerSpins: 15, maxSpins: 180, ladder: [1] };
