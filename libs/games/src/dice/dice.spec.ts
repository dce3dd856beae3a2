import { Draws, hexToBytes } from '@croupier/fairness';
import Fraction from 'fraction.js';
import { dice } from './dice.js';
import { fromHundredths } from '../kit/hundredths.js';

const pays = (target, condition, roll) =>
  dice.value(dice.start(dice.params.parse({ target, condition }), { roll }, dice.settings));

test.each([
  ['00000000', '0.00'],
  ['80000000', '50.00'],
  ['ffffffff', '100.00'],
])('the word %s rolls %s', (word, roll) => {
  expect(dice.dealer.draw({}, new Draws(hexToBytes(word)))).toEqual({ roll });
});

test.each([
  ['50.5', 'above', '50.51', '2'],
  ['50.5', 'above', '50.50', '0'],
  ['50.5', 'below', '50.50', '0'],
  ['50.5', 'below', '9.00', '198/101'],
  ['99.99', 'above', '100.00', '9900'],
  ['0.01', 'below', '0.00', '9900'],
  ['98', 'below', '97.99', '99/98'],
])('a target of %s, %s, on a roll of %s pays %s', (target, condition, roll, multiplier) => {
  expect(pays(target, condition, roll).toFraction()).toBe(multiplier);
});

test.each([
  ['2', 'above'],
  ['33.33', 'above'],
  ['99.99', 'above'],
  ['0.01', 'below'],
  ['98', 'below'],
])('over all 10,001 rolls, %s %s returns 9900/10001', (target, condition) => {
  let total = new Fraction(0);
  for (let roll = 0; roll <= 10_000; roll++) total = total.add(pays(target, condition, fromHundredths(roll)));
  expect(total.div(10_001).toFraction()).toBe('9900/10001');
});

test.each([
  ['0', 'below'],
  ['98.01', 'below'],
  ['1.99', 'above'],
  ['100', 'above'],
  ['0.001', 'below'],
])('the target %s, %s, is refused', (target, condition) => {
  expect(dice.params.safeParse({ target, condition }).error.issues).toMatchObject([{ path: ['target'] }]);
});
