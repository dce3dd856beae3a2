import { playOn, samuraiSpin } from '../../../../test/support/slots.js';

const BLANK = ['s1', 's2', 's3', 's4', 's5'];
const TRIGGER = ['s1', 'scatter', 's3', 's4', 's5'];
const NO_SAMURAI = Array(5).fill(['s1', 's1', 's1']);

const play = (spins) => playOn('blue-samurai', spins.flatMap(samuraiSpin)).round.ending;
const typesOf = ({ spins }) => spins.map(({ type }) => type[0]).join('');

test.each([
  ['s5 wild s5 s5 s1', 's5', '2', '4'],
  ['wild wild wild wild s1', 's1', '3', '10'],
  ['wild wild wild wild wild', 'wild', '12.5', '20'],
  ['wild wild wild scatter s1', 'samurai', '0.5', '5'],
])('the line %s is read as %s and pays x%s, or x%s in a bonus spin', (row, symbol, regular, bonus) => {
  const reels = row.split(' ').map((id, reel) => `${id} s9 s8${reel % 4 ? ' s7' : ''}`);
  const firstLine = ({ wins }) => wins.find(({ line }) => line === 1);
  expect(firstLine(play([reels]).draw.spins[0])).toMatchObject({ symbol, pays: regular });
  expect(firstLine(play([TRIGGER, reels, ...Array(9).fill(BLANK)]).draw.spins[1]).pays).toBe(bonus);
});

test('samurai stick, their numbers go unused, and the last count picks the prize', () => {
  const { draw, multiplier, bytes } = play([
    ['s1', 's2', 's3', 's4', 'samurai'],
    ['samurai s1 s1 s1', 's2', 's3'],
    ['s4', 'samurai', 'scatter'],
    ...NO_SAMURAI.slice(0, 2),
    ['wild', 'wild', 'wild wild wild samurai'],
  ]);
  expect(typesOf(draw)).toBe('rsssss');
  const stuck = draw.spins.slice(1).map(({ tiles }) => tiles.map((tile) => Number(tile === 'samurai')).join(''));
  expect(stuck).toEqual(['100000000000', ...Array(3).fill('100011110000'), '100011110001']);
  expect(draw.spins[5].wins).toEqual([{ symbol: 'samurai', count: 6, multiplier: '1', pays: '8' }]);
  expect([multiplier, bytes.length / 8]).toEqual(['8', 18 + 5 * 12]);
});

test('both outer reels start one set of special spins, and twelve samurai pay x500', () => {
  const { draw, multiplier } = play([['samurai', 's2', 's3', 's4', 'samurai'], Array(3).fill('samurai')]);
  expect([typesOf(draw), multiplier]).toEqual(['rsssss', '500']);
});

test('special spins come before the bonus spins, and can start in one', () => {
  const both = ['samurai', ...TRIGGER.slice(1)];
  const special = ['samurai', ...BLANK.slice(1)];
  const { draw } = play([both, ...NO_SAMURAI, special, ...NO_SAMURAI, ...Array(9).fill(BLANK)]);
  expect(typesOf(draw)).toBe('rsssssbsssssbbbbbbbbb');
});

test('bonus spins stop at 180', () => {
  const { draw } = play(Array(200).fill(TRIGGER));
  expect(typesOf(draw)).toBe('r'.padEnd(181, 'b'));
  expect(draw.spins.flatMap(({ freeSpins }) => freeSpins ?? [])).toEqual(Array(18).fill(10));
});
