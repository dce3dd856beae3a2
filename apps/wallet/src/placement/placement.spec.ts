import fc from 'fast-check';
import { chooseShard } from './placement.service.js';

/** How often each shard is chosen, over every number that can be drawn. */
function tally(weights, avoid = []) {
  const shards = weights.map((weight, i) => ({ shard: i + 1, weight }));
  const counts = weights.map(() => 0);
  for (let [drawn, bound] = [0, 1]; drawn < bound; drawn++) {
    counts[chooseShard(shards, avoid, (given) => ((bound = given), drawn)) - 1]++;
  }
  return counts;
}

test('each shard is chosen exactly as often as its weight says', () => {
  const weights = fc.array(fc.nat(9), { minLength: 1, maxLength: 8 }).filter((all) => all.some(Boolean));
  fc.assert(fc.property(weights, (all) => void expect(tally(all)).toEqual(all)));
});

test('a shard that is down is passed over, unless no other takes players', () => {
  expect(tally([2, 3, 4], [2])).toEqual([2, 0, 4]);
  expect(tally([0, 3, 0], [2])).toEqual([0, 3, 0]);
});
