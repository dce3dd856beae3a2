/** The figures of Stake's game, as public verifiers of its scheme give them. */
import type { LinePays } from '../slots/lines.js';
import { type Feature, linesOf } from '../slots/slot.js';

export const SYMBOLS = ['s1', 's2', 's3', 's4', 's5', 's6', 's7', 's8', 's9', 'samurai', 'scatter', 'wild'];

/** In thousandths, for each symbol in that order. The outer reels are the first and the last. */
export const WEIGHTS = {
  outer: [75, 75, 80, 80, 80, 80, 80, 80, 150, 170, 0, 50],
  inner: [90, 90, 70, 60, 90, 80, 80, 65, 150, 120, 40, 65],
};

export const LINES = [
  '00000 01110 11111 12221 22222 23332 00100 01010 11211 12121',
  '22322 23232 00010 01100 11121 12211 22232 23322 00110 01000',
  '11221 12111 22332 23222 01210 12321 11011 22122 01221 12332',
  '11000 22111 02121 13232 10100 21211 21012 02320 10001 13331',
].flatMap(linesOf);

/** The pays below are in halves of the stake. */
export const CREDITS_PER_STAKE = 2;

export const REGULAR_PAYS: LinePays = {
  s1: { 4: 3, 5: 6 },
  s2: { 4: 3, 5: 6 },
  s3: { 4: 3, 5: 8 },
  s4: { 4: 3, 5: 8 },
  s5: { 4: 4, 5: 8 },
  s6: { 4: 4, 5: 8 },
  s7: { 4: 4, 5: 8 },
  s8: { 4: 3, 5: 6 },
  s9: { 4: 3, 5: 6 },
  samurai: { 3: 1, 4: 2, 5: 3 },
  wild: { 4: 5, 5: 25 },
};

export const BONUS_PAYS: LinePays = {
  s1: { 3: 2, 4: 4, 5: 16 },
  s2: { 3: 2, 4: 4, 5: 16 },
  s3: { 3: 3, 4: 6, 5: 20 },
  s4: { 3: 3, 4: 6, 5: 20 },
  s5: { 3: 4, 4: 8, 5: 24 },
  s6: { 3: 4, 4: 8, 5: 24 },
  s7: { 3: 4, 4: 8, 5: 24 },
  s8: { 3: 3, 4: 6, 5: 20 },
  s9: { 3: 3, 4: 6, 5: 20 },
  samurai: { 3: 1, 4: 4, 5: 8 },
  wild: { 3: 10, 4: 20, 5: 40 },
};

/** By the samurai that have stuck when the special spins end. */
export const SPECIAL_PAYS = [0, 2, 3, 4, 5, 10, 16, 24, 32, 60, 200, 500, 1000];

export const SPECIAL_SPINS = 5;
export const FEATURE: Feature = { spins: 10, retriggerSpins: 10, maxSpins: 180, ladder: [1] };
