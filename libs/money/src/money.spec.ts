import fc from 'fast-check';
import Fraction from 'fraction.js';
import { breachOfLimits, decimalsOf, formatAmount, parseAmount, payoutOf, unitsOf } from './index.js';

test.each([
  ['1', 6, 1_000_000n],
  ['0.01', 6, 10_000n],
  ['007.5', 2, 750n],
  ['12', 0, 12n],
  ['999999999999999.999999999999999999', 18, 10n ** 33n - 1n],
  ['0.0000001', 6, undefined],
  ['1.0', 0, undefined],
  ['-1', 6, undefined],
  ['1e3', 6, undefined],
  ['1000000000000000', 6, undefined],
])('%s at %i decimals is %s units', (text, decimals, units) => {
  expect(parseAmount(text, decimals)).toBe(units);
});

test('canonical text gives back its units and its decimals', () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 10n ** 40n), fc.integer({ min: 0, max: 18 }), (units, decimals) => {
      const text = formatAmount(units, decimals);
      expect([unitsOf(text), decimalsOf(text)]).toEqual([units, decimals]);
    }),
  );
});

test('a payout is the exact prize, less under one unit', () => {
  const big = (min) => fc.bigInt(min, 10n ** 30n);
  fc.assert(
    fc.property(big(1n), big(0n), big(1n), (stake, n, d) => {
      const shortfall = stake * n - payoutOf(stake, new Fraction(n, d)) * d;
      expect(shortfall >= 0n && shortfall < d).toBe(true);
    }),
  );
});

test.each([
  [9n, undefined, 'stake_out_of_range'],
  [10n, undefined, undefined],
  [100n, new Fraction(10), undefined],
  [100n, new Fraction(1001, 100), 'prize_over_cap'],
  [101n, undefined, 'stake_out_of_range'],
])('limits include their ends: a stake of %s with the prize %s gives %s', (stake, prize, code) => {
  const currency = { code: 'X', decimals: 0, minStake: 10n, maxStake: 100n, maxPayout: 1_000n };
  expect(breachOfLimits(currency, stake, prize)?.code).toBe(code);
});
