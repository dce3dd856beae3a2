import Fraction from 'fraction.js';
import { mines } from './mines.js';

/** A board whose mines are the highest tiles, after revealing `tiles`. */
function board(size, count, tiles) {
  const draw = { mines: Array.from({ length: count }, (_, i) => size * size - 1 - i) };
  const start = mines.start({ size, mines: count }, draw, mines.settings);
  return tiles.reduce((state, tile) => mines.act(state, { type: 'reveal', tile }, draw), start);
}

const upTo = (count) => [...Array(count).keys()];
const choose = (n, k) => upTo(k).reduce((ways, i) => (ways * BigInt(n - i)) / BigInt(i + 1), 1n);

test.each([
  [1, '0.8000'],
  [2, '0.6333'],
  [5, '0.2918'],
])('with 5 mines of 25, %i safe tiles have the chance %s', (safe, chance) => {
  expect((0.99 / mines.value(board(5, 5, upTo(safe))).valueOf()).toFixed(4)).toBe(chance);
});

test.each([3, 4, 5, 6, 7, 8])('on a board of side %i, stopping anywhere returns exactly 99%%', (size) => {
  const tiles = size * size;
  for (let count = 1; count < tiles; count++) {
    for (let safe = 1; safe <= tiles - count; safe++) {
      const chance = new Fraction(choose(tiles - safe, count), choose(tiles, count));
      expect(
        mines
          .value(board(size, count, upTo(safe)))
          .mul(chance)
          .toFraction(),
      ).toBe('99/100');
    }
  }
});

test('cashing out needs one safe tile, and a revealed tile is not offered again', () => {
  expect(mines.offers(board(3, 1, []))).toEqual(upTo(9).map((tile) => ({ type: 'reveal', tile })));
  expect(mines.offers(board(3, 1, upTo(7)))).toEqual([
    { type: 'reveal', tile: 7 },
    { type: 'reveal', tile: 8 },
    { type: 'cashout' },
  ]);
});

test('a mine ends the round with nothing, and the last safe tile cashes out', () => {
  const [lost, cleared] = [board(3, 1, [0, 8]), board(3, 1, upTo(8))];
  expect([mines.offers(lost), mines.value(lost).toString(), mines.view(lost).exploded]).toEqual([[], '0', 8]);
  expect([mines.offers(cleared), mines.value(cleared).toString()]).toEqual([[], '8.91']);
});

test('the view gives the next multiplier and its odds', () => {
  expect(mines.view(board(5, 5, [3]))).toEqual({
    revealed: [3],
    exploded: null,
    multiplier: '1.2375',
    nextMultiplier: '1.56315789',
    nextChance: '0.79166666',
  });
});
