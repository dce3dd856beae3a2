import { Dealer, termsFor, wordFor, words } from '../../../../test/support/dealer.js';
import { roulette } from './roulette.js';
import { SPOT_COUNT } from './roulette.layout.js';

const spin = (pocket, bets, amount) =>
  new Dealer(termsFor('roulette', { bets }, { amount }), words([wordFor(pocket, 37)])).round.ending;

test('the layout has 37 numbers, 60 splits, 14 streets, 23 corners, 11 six lines and 12 outside spots', () => {
  expect(SPOT_COUNT).toBe(37 + 60 + 14 + 23 + 11 + 12);
});

test.each([
  [0, 0, '36'],
  [0, [2, 0], '18'],
  [0, 'even', '0'],
  [0, 'low', '0'],
  [17, [17, 20], '18'],
  [17, [16, 17, 18], '12'],
  [17, [13, 14, 16, 17], '9'],
  [36, [31, 32, 33, 34, 35, 36], '6'],
  [17, 'dozen2', '3'],
  [17, 'column2', '3'],
  [17, 'black', '2'],
  [17, 'red', '0'],
])('the pocket %i pays %j at %s', (pocket, on, multiplier) => {
  expect(spin(pocket, [{ on, amount: '1' }], '1').multiplier).toBe(multiplier);
});

test.each([[[3, 4]], [[1, 1]], [[2, 3, 4]], [[3, 4, 6, 7]], [[]], [37], ['green']])('%j is no spot', (on) => {
  expect(roulette.params.safeParse({ bets: [{ on, amount: '1' }] }).success).toBe(false);
});

test('a spread stake is paid spot by spot, and must add up', () => {
  const bets = [
    { on: 17, amount: '0.10' },
    { on: 'red', amount: '2' },
    { on: 'odd', amount: '0.9' },
  ];
  expect(spin(17, bets, '3.00')).toMatchObject({ payout: '5.40', fraction: '9/5' });
  expect(() => spin(17, bets, '2.99')).toThrow('add up to 3.00');
  expect(() => spin(17, bets, '3')).toThrow('params.bets.0.amount');
});
