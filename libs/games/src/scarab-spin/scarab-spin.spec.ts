import { wordFor } from '../../../../test/support/dealer.js';
import { playOn } from '../../../../test/support/slots.js';
import { STRIPS } from './scarab-spin.tables.js';

const TRIGGER = 'scatter scatter scatter king three';
const BLANK = 'five queen king king three';

/** Each spin is given by its middle row, which is the first line. */
function play(game, rows, lines = 1) {
  const stops = (row) => row.split(' ').map((id, reel) => wordFor(STRIPS[reel].indexOf(id), STRIPS[reel].length));
  return playOn(game, rows.flatMap(stops), { lines }).round.ending;
}

describe.each(['scarab-spin', 'tome-of-life'])('%s', (game) => {
  test('the stop is the middle row, and the strip wraps', () => {
    const [{ stops, cells }] = play(game, [BLANK]).draw.spins;
    expect([stops, cells.slice(0, 3)]).toEqual([Array(5).fill(0), ['ten', 'five', 'queen']]);
  });

  test.each([
    ['one one king king three', '2', '6'],
    ['one wild one king three', '50', '150'],
    ['wild wild wild ten three', '200', '600'],
    ['wild wild wild one one', '1500', '4500'],
    ['wild wild wild wild wild', '10000', '10000'],
    ['scatter scatter five king three', '2', '6'],
  ])('%s pays x%s, and x%s in a free spin', (row, paid, free) => {
    expect(play(game, [row]).multiplier).toBe(paid);
    expect(play(game, [TRIGGER, row, ...Array(14).fill(BLANK)]).draw.spins[1].pays).toBe(free);
  });

  test('lines share the stake, while scatters pay on all of it', () => {
    expect(play(game, ['one one king king three'], 3).fraction).toBe('2/3');
    expect(play(game, ['scatter scatter five king three'], 3).fraction).toBe('2/1');
  });

  test('free spins stop at 180', () => {
    const { draw, multiplier } = play(game, Array(200).fill(TRIGGER));
    expect(draw.spins.flatMap(({ freeSpins }) => freeSpins ?? [])).toEqual(Array(12).fill(15));
    expect([draw.spins.length, multiplier]).toEqual([181, String(6 + 180 * 18)]);
  });

  test.each([0, 21, 1.5])('%s lines are refused', (lines) => {
    expect(() => play(game, [], lines)).toThrow();
  });
});
