import { cellsOf, playOn, wordOf } from '../../../../test/support/slots.js';
import { HANABI_EDITIONS } from './hanabi.tables.js';

const { symbols } = HANABI_EDITIONS.get('96.1');
const BLANK = ['suzu', 'dango', 'taiko', 'suzu', 'dango'];
const TRIGGER = ['scatter', 'dango', 'taiko', 'suzu', 'dango'];

/** The middle row, and no other line. */
const middle = (row) => row.split(' ').map((id, reel) => (reel % 2 ? `dango ${id} dango` : `suzu ${id} suzu`));

function play(spins, changes = {}) {
  const list = spins.flatMap((reels) => cellsOf(reels)).map((id) => wordOf(symbols, id));
  return playOn('hanabi', list, {}, { maxPayout: '2000.000000', ...changes }).round.ending;
}

test.each([
  ['taiko taiko taiko chochin taiko', { symbol: 'taiko', count: 3, pays: '1' }],
  ['wild taiko wild taiko scatter', { symbol: 'taiko', count: 4, pays: '3' }],
  ['wild wild wild wild wild', { symbol: 'kingyo', count: 5, pays: '40' }],
  ['wild wild wild scatter wild', { symbol: 'kingyo', count: 3, pays: '3' }],
  // Four wilds alone would pay 10.
  ['wild wild wild wild yakisoba', { symbol: 'yakisoba', count: 5, pays: '5' }],
  ['taiko taiko scatter taiko taiko', undefined],
])('the line %s wins %j', (row, win) => {
  const [{ wins }] = play([middle(row)]).draw.spins;
  expect(wins.find(({ line }) => line === 1)).toEqual(win && { ...win, line: 1, multiplier: '1' });
});

test.each([
  ['96.1', '18'],
  ['95.8', '15'],
])('in the edition %s, five uchiwa pay x%s', (edition, multiplier) => {
  expect(play([middle('uchiwa uchiwa uchiwa uchiwa uchiwa')], { settings: { edition } })).toMatchObject({ multiplier });
});

test('five kingyo at x5 pay x200', () => {
  const kingyo = middle('kingyo kingyo kingyo kingyo kingyo');
  const { draw, payout } = play([TRIGGER, ...Array(9).fill(BLANK), kingyo]);
  expect(draw.spins[10].wins).toEqual([{ line: 1, symbol: 'kingyo', count: 5, multiplier: '5', pays: '200' }]);
  expect([draw.spins.length, payout]).toEqual([11, '202.000000']);
});

test('a full feature is 22 spins, whose scatters pay on the ladder even when they add no more', () => {
  const { draw, multiplier, bytes } = play(Array(30).fill(TRIGGER));
  expect(draw.spins.map((spin) => spin.multiplier).join('')).toBe(`1${'1122333'.padEnd(22, '5')}`);
  expect(draw.spins.flatMap(({ freeSpins }) => freeSpins ?? [])).toEqual([10, 4, 4, 4]);
  expect([multiplier, bytes.length / 2]).toEqual([String(2 + 2 * 90), 23 * 60]);
});

test('a round ends at the spin that reaches x2,000, and is flagged', () => {
  const ending = play([TRIGGER, ...Array(10).fill(Array(5).fill('wild'))]);
  expect(ending).toMatchObject({ multiplier: '2000', payout: '2000.000000', capped: true, reason: 'capped' });
  expect(ending.draw.spins.map(({ pays }) => pays)).toEqual(['2', '400', '400', '800', '800']);
});

test("a currency's lower cap cuts the payout, but not the feature", () => {
  const ending = play([TRIGGER, Array(5).fill('wild'), ...Array(9).fill(BLANK)], { maxPayout: '100.000000' });
  expect(ending).toMatchObject({ multiplier: '402', payout: '100.000000', capped: true });
  expect(ending.draw.spins).toHaveLength(11);
});
