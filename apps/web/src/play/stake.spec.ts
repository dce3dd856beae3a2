import { readSpread, readStake, scaledStake } from './stake.js';

const USD = { currency: 'USD', minStake: '0.010000', maxStake: '10000.000000', maxPayout: '1000000.000000' };

test.each([
  [' 1.5 ', '1.500000'],
  ['.25', '0.250000'],
  ['10000', '10000.000000'],
])('%j is a stake', (text, amount) => expect(readStake(text, USD)).toEqual({ amount }));

test.each([
  ['', 'in digits'],
  ['1,000', 'with a point'],
  ['1e3', 'in digits'],
  ['-1', 'in digits'],
  ['0.0100001', 'at most 6 decimals'],
  ['0', 'least stake is 0.01 USD'],
  ['10000.000001', 'greatest stake is 10,000.00 USD'],
])('%j is refused, with its cause', (text, cause) => expect(readStake(text, USD).fault).toContain(cause));

test('chips add up exactly, and halving and doubling stay within the limits', () => {
  expect(readSpread(['0.1', '0.2'], USD)).toEqual({ amount: '0.300000' });
  expect([scaledStake('0.01', 'half', USD), scaledStake('6000', 'double', USD)]).toEqual(['0.01', '10000.00']);
});
