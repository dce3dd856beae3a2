import fc from 'fast-check';
import { accountKey, accountsOf, follow, GapError, sift, siftAndBackfill } from './index.js';

const record = (sequence, playerId = 'ann', currency = 'USD') => ({ playerId, currency, sequence });
const run = (count, ...account) => Array.from({ length: count }, (_, i) => record(i + 1, ...account));

const feedOf =
  (records) =>
  async ({ after = '0', playerId = undefined }) => {
    const own = records.filter((item) => item.playerId === (playerId ?? item.playerId));
    const items = own.slice(Number(after), Number(after) + 2);
    return { items, next: String(Number(after) + items.length) };
  };

test('sift drops duplicates, and holds back only the account that has a gap', () => {
  const batch = [record(2), record(3), record(3), record(6), record(9), record(1, 'ann', 'EUR'), record(2, 'bob')];
  expect(sift(batch, [record(2)])).toEqual({
    fresh: [record(3), record(1, 'ann', 'EUR')],
    positions: [record(3), record(1, 'ann', 'EUR')],
    duplicates: 2,
    gaps: [
      { playerId: 'ann', currency: 'USD', from: 4, to: 5 },
      { playerId: 'ann', currency: 'USD', from: 7, to: 8 },
      { playerId: 'bob', currency: 'USD', from: 1, to: 1 },
    ],
  });
  expect(accountsOf(batch).map(accountKey)).toEqual(['USD:ann', 'EUR:ann', 'USD:bob']);
});

test('a position that was stored as text is refused', () => {
  expect(() => sift([record(3)], [record('2')])).toThrow('not the string 2');
});

test('whatever is lost, repeated or reordered, each record is booked once and in order', async () => {
  const accounts = [run(9), run(9, 'ann', 'EUR'), run(9, '__proto__')];
  const all = accounts.flat();
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(fc.constantFrom(...all))), async (batches) => {
      const [stored, booked] = [new Map(), []];
      for (const batch of [...batches, accounts.map((records) => records.at(-1))]) {
        const { fresh, positions } = await siftAndBackfill(batch, stored.values(), feedOf(all));
        booked.push(...fresh);
        for (const position of positions) stored.set(accountKey(position), position);
      }
      for (const records of accounts) {
        expect(booked.filter((item) => accountKey(item) === accountKey(records[0]))).toEqual(records);
      }
    }),
  );
});

test('backfill waits for a feed that is behind, but not for ever', async () => {
  let calls = 0;
  const late = (query) => feedOf(run(++calls > 5 ? 4 : 1))(query);
  expect((await siftAndBackfill([record(4)], [], late, { pollMs: 0 })).fresh).toEqual(run(4));
  const stuck = siftAndBackfill([record(4)], [], feedOf(run(1)), { pollMs: 0 });
  await expect(stuck).rejects.toThrow(GapError);
  await expect(stuck).rejects.toMatchObject({ gap: { from: 2, to: 3 } });
});

test('follow goes on from a cursor, and a signal ends its wait', async () => {
  const [stop, seen] = [new AbortController(), []];
  for await (const { items } of follow(feedOf(run(5)), { after: '2', pollMs: 1e9, signal: stop.signal })) {
    seen.push(...items);
    if (items.length === 0) setTimeout(() => stop.abort());
  }
  expect(seen).toEqual(run(5).slice(2));
});
