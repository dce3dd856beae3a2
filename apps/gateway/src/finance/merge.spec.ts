import fc from 'fast-check';
import { readMerged, requireShards } from './merge.js';

const timeOf = (tick) => new Date(tick).toISOString();

/** A shard's list. It looks through `reach` records at most, and shows only those that are wanted. */
function pageOf(list, after = undefined, limit, reach = Infinity) {
  const start = Number(after ?? 0);
  const seen = list
    .slice(start, start + reach)
    .map((item, i) => ({ item, time: item.time, cursor: String(start + i + 1) }));
  const records = seen.filter(({ item }) => item.isWanted).slice(0, limit);
  const last = records.length === limit ? records.at(-1) : seen.at(-1);
  const next = last?.cursor ?? String(start);
  return { records, next, more: Number(next) < list.length, lookedTo: last?.time };
}

test('a feed gives each record once and in its own order, whatever the clocks, as shards are added and grow', async () => {
  const step = fc.oneof(
    { arbitrary: fc.record({ shard: fc.nat(9), tick: fc.nat(20) }), weight: 8 },
    { arbitrary: fc.integer({ min: 1, max: 5 }), weight: 3 },
    fc.constant('add a shard'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { size: 'medium' }), async (steps) => {
      const [feeds, read] = [[[]], []];
      let after;
      const readOn = async (limit) => {
        const shards = feeds.map((_, i) => i + 1);
        const page = await readMerged(shards, { after, limit }, async (shard, part) =>
          pageOf(feeds[shard - 1], part, limit),
        );
        expect(page.items).toHaveLength(Math.min(limit, feeds.flat().length - read.length));
        read.push(...page.items);
        after = page.next;
        if (feeds.length === 1) expect(after).toBe(String(read.length));
      };
      for (const [id, step] of steps.entries()) {
        if (step === 'add a shard') feeds.push([]);
        else if (typeof step === 'number') await readOn(step);
        else {
          const shard = step.shard % feeds.length;
          feeds[shard].push({ id, shard, time: timeOf(step.tick), isWanted: true });
        }
      }
      await readOn(steps.length + 1);
      expect(feeds.map((_, shard) => read.filter((item) => item.shard === shard))).toEqual(feeds);
    }),
  );
});

test("a list is in the order of time and comes to an end, even when the shards' pages are cut short", async () => {
  const list = fc.array(fc.record({ time: fc.nat(50).map(timeOf), isWanted: fc.boolean() }), { size: 'medium' });
  const small = fc.integer({ min: 1, max: 6 });
  await fc.assert(
    fc.asyncProperty(fc.array(list, { minLength: 1, maxLength: 4 }), small, small, async (lists, limit, reach) => {
      const newestFirst = (a, b) => b.time.localeCompare(a.time);
      const [sorted, shards, read] = [lists.map((each) => each.toSorted(newestFirst)), lists.map((_, i) => i + 1), []];
      let page = { items: [], next: undefined, more: true };
      for (let pages = 0; page.more; pages++) {
        expect(pages).toBeLessThanOrEqual(lists.flat().length);
        page = await readMerged(shards, { after: page.next, limit, newestFirst: true }, async (shard, part) =>
          pageOf(sorted[shard - 1], part, limit, reach),
        );
        read.push(...page.items);
      }
      expect(read).toEqual(
        sorted
          .flat()
          .filter(({ isWanted }) => isWanted)
          .toSorted(newestFirst),
      );
    }),
  );
});

test("a shard's failure fails the page, and a cursor of a shard that is not there is refused", async () => {
  const read = async (shard) => (shard === 2 ? Promise.reject(new Error('down')) : pageOf([], undefined, 1));
  await expect(readMerged([1, 2], { limit: 1 }, read)).rejects.toThrow('down');
  await expect(readMerged([1], { after: 'x', limit: 1 }, read)).rejects.toThrow('no such place');
  expect(() => requireShards('4_0_7', [1, 3])).not.toThrow();
  expect(() => requireShards('4_0_7', [1, 2])).toThrow('no such place');
});
