import { addTally, approximate, currentMaths, emptyTally, simulateRounds, summarise } from './index.js';

function betOn(id, params = currentMaths.get(id).examples()[0]) {
  const { game } = currentMaths.get(id);
  return { params: game.params.parse(params), settings: game.settings, scheme: 'uniform' as const, seed: id };
}

// Video poker's solver takes seconds to build. The decider's simulation plays it by the same strategy.
test.each([...currentMaths].filter(([id]) => id !== 'video-poker'))(
  '%s can be simulated with any example',
  (id, math) => {
    for (const params of math.examples()) expect(simulateRounds(math, betOn(id, params), 0, 3).rounds).toBe(3);
  },
);

test.each([
  ['blackjack', {}],
  ['flip', { moves: Array(2).fill({ type: 'call', side: 'heads' }) }],
])('extra stakes and autobets count as in the exact figures: %s', (id, params) => {
  const [math, bet, rounds] = [currentMaths.get(id), betOn(id, params), 4_000];
  const seen = summarise(simulateRounds(math, bet, 0, rounds));
  const { rtp, variance, hitRate } = math.figures(bet.params, bet.settings);
  expect(Math.abs(seen.rtp - approximate(rtp))).toBeLessThan(4 * Math.sqrt(approximate(variance) / rounds));
  expect(seen.standardDeviation / Math.sqrt(approximate(variance))).toBeCloseTo(1, 1);
  expect(seen.hitRate).toBeCloseTo(approximate(hitRate), 1);
});

test('the tallies of parts add up to that of the whole, with the first of its best rounds', () => {
  const play = (from, to) => simulateRounds(currentMaths.get('roulette'), betOn('roulette'), from, to);
  const joined = emptyTally();
  for (const part of [play(0, 1), play(1, 300), play(300, 1_000)]) addTally(joined, part);
  expect(joined).toEqual(play(0, 1_000));
});
