import { Draws } from '@croupier/fairness';
import fc from 'fast-check';
import { words } from '../../../../test/support/dealer.js';
import { pointFrom } from '../../../../test/support/tables.js';
import { crash } from './crash.js';
import { pointOf } from './shared-game.js';
import { crashMath, slideMath } from './shared.math.js';
import { slide } from './slide.js';

const pointAt = (game, word) =>
  game.dealer.draw({}, new Draws(words([word])(4)), { settings: game.settings, moves: 0 }).point;

test('the point is what an outsider gets from the hash and the salt', () => {
  fc.assert(
    fc.property(
      fc.string({ minLength: 1 }),
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom(crash, slide),
      (hash, salt, game) => {
        expect(Number(pointOf(game, hash, salt, game.settings))).toBe(pointFrom(hash, salt, game.id));
      },
    ),
  );
});

test('the first word and the last give the highest point and 1.00', () => {
  expect([0, 2 ** 31 - 1, 2 ** 32 - 1].map((word) => pointAt(crash, word))).toEqual(['4252017623.04', '1.98', '1.00']);
  expect(pointAt(slide, 2 ** 31 - 1)).toBe('1.96');
});

test.each([
  [crashMath, 0.99],
  [slideMath, 0.98],
])('the words that reach a target bear out the exact return', ({ game, figures }, rtp) => {
  for (const target of ['1.01', '2.00', '33.33', '1000000.00']) {
    let [reach, miss] = [-1, 2 ** 32];
    while (miss - reach > 1) {
      const word = Math.floor((reach + miss) / 2);
      if (Number(pointAt(game, word)) >= Number(target)) reach = word;
      else miss = word;
    }
    expect(Math.abs(miss - (2 ** 32 * rtp) / Number(target))).toBeLessThanOrEqual(1);
    expect(figures({ target }, game.settings).rtp.valueOf()).toBe(rtp);
  }
});

test('the curve doubles in 11,553 ms', () => {
  expect([0, 165, 166, 11_552, 11_553].map(crash.reachedAfter)).toEqual([100, 100, 101, 199, 200]);
});

test('up to 1,000,000 times, no millisecond is so near a cent that another exp() could move it', () => {
  const near = [];
  for (let ms = 1; crash.reachedAfter(ms) <= 100_000_000; ms++) {
    const exact = 100 * Math.exp(0.00006 * ms);
    if (Math.abs(exact - Math.round(exact)) < 16 * exact * Number.EPSILON) near.push(ms);
  }
  expect(near).toEqual([]);
});

test.each([['1.00'], ['1.015'], ['1000000.01'], [2]])('the target %j is refused', (target) => {
  expect([crash, slide].map((game) => game.params.safeParse({ target }).success)).toEqual([false, false]);
});

test('only slide needs a target', () => {
  expect([crash, slide].map((game) => game.params.safeParse({}).success)).toEqual([true, false]);
});
