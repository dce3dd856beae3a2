import { playCoup } from './baccarat.js';

const card = (points) => `${['K', 'A'][points] ?? points}S`;

test.each([
  [2, '0123456789'],
  [3, '012345679'],
  [4, '234567'],
  [5, '4567'],
  [6, '67'],
  [7, ''],
])('on %i the banker draws against a third card of %j', (banker, thirds) => {
  const draws = (third) => playCoup([0, 0, banker, 0, third, 0].map(card)).banker.length === 3;
  expect([...Array(10).keys()].filter(draws).join('')).toBe(thirds);
});

test('when the player stands, the banker takes the fifth card, and a natural stops both', () => {
  expect(playCoup([6, 0, 5, 0, 1, 4].map(card))).toMatchObject({ banker: ['5S', 'KS', 'AS'], winner: 'tie' });
  expect(playCoup([0, 0, 8, 0, 9, 9].map(card))).toMatchObject({ player: ['KS', 'KS'], winner: 'banker' });
});
