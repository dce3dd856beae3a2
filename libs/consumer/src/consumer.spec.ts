import fc from 'fast-check';
import { accountKey, accountsOf, follow, GapError, RollbackError, sift, siftAndBackfill } from './index.js';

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

test('one id in two brands is two accounts, a position with no brand is the default one, and a gap is filled from its brand', async () => {
  const [ours, theirs] = ['default', 'acme'].map((brand) => run(4).map((item) => ({ brand, ...item })));
  const read = (query) => feedOf(query.brand === 'acme' ? theirs : ours)(query);
  const { fresh, positions } = await siftAndBackfill([ours[3], theirs[3]], [record(2)], read);
  expect(fresh).toEqual([ours[2], ...theirs.slice(0, 3), ours[3], theirs[3]]);
  expect(positions.map(accountKey)).toEqual(['USD:ann', 'USD@acme:ann']);
  expect(sift([ours[3], theirs[3]], positions).duplicates).toBe(2);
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

describe('after a restore', () => {
  const rollback = (keptSequence, playerId = 'ann') => ({ playerId, currency: 'USD', keptSequence });

  /** What a topic and the HTTP feed hold after these steps: a player's record, or the loss of so many. */
  function historyOf(steps) {
    const [topic, feed] = [[], []];
    const countOf = (playerId) => feed.filter((item) => item.playerId === playerId).length;
    for (const [i, step] of steps.entries()) {
      if (typeof step === 'string') {
        feed.push({ id: `id ${i}`, ...record(countOf(step) + 1, step) });
        topic.push(feed.at(-1));
        continue;
      }
      const lost = feed.splice(Math.max(1, feed.length - step));
      for (const playerId of new Set(lost.map((item) => item.playerId)))
        topic.push(rollback(countOf(playerId), playerId));
    }
    return { topic, feed };
  }
  const player = fc.constantFrom('ann', 'bob', 'cyd');
  const steps = fc.array(fc.oneof({ arbitrary: player, weight: 5 }, fc.nat(6)), { size: 'medium' });

  const readerOf =
    (feed, asked = []) =>
    async ({ after = '0', limit }) => {
      const from = feed.findIndex(({ id }) => id === after) + 1;
      asked.push(after);
      if (from === 0 && after !== '0') throw Object.assign(new Error('no such place'), { code: 'unknown_cursor' });
      const items = feed.slice(from, from + limit);
      return { items, next: items.at(-1)?.id ?? after };
    };

  class Books {
    records = [];
    positions = new Map();
    cursor;

    async take(batch, read) {
      const undo = (kept) => {
        const isUndone = (item) => kept.some((to) => to.playerId === item.playerId && item.sequence > to.sequence);
        this.records = this.records.filter((item) => !isUndone(item));
      };
      const { fresh, positions } = await siftAndBackfill(batch, this.positions.values(), read, { undo, pollMs: 0 });
      this.records.push(...fresh);
      for (const position of positions) this.positions.set(accountKey(position), position);
    }

    async catchUp(read) {
      const booked = () => this.records.toReversed();
      for await (const { items, next } of follow(read, { after: this.cursor, booked, pollMs: 0 })) {
        await this.take(items, read);
        if (next === this.cursor) return;
        this.cursor = next;
      }
    }
  }

  test("a topic's reader ends with the feed's records, however its batches are cut and repeated", async () => {
    const batches = fc.array(fc.record({ size: fc.integer({ min: 1, max: 9 }), isRepeated: fc.boolean() }));
    await fc.assert(
      fc.asyncProperty(steps, batches, async (steps, batches) => {
        const [{ topic, feed }, books] = [historyOf(steps), new Books()];
        for (const { size, isRepeated } of [...batches, { size: Infinity }]) {
          await books.take(isRepeated ? topic.slice(0, size) : topic.splice(0, size), readerOf(feed));
        }
        expect(new Set(books.records)).toEqual(new Set(feed));
      }),
    );
  });

  test("the HTTP feed's reader does too, however many restores it has missed", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(steps, { maxLength: 4 }), async (absences) => {
        const [books, past] = [new Books(), ['ann']];
        for (const absence of absences) {
          past.push(...absence);
          const { feed } = historyOf(past);
          await books.catchUp(readerOf(feed));
          expect(books.records).toEqual(feed);
        }
      }),
    );
  });

  /** Two shards' feeds as the gateway joins them. */
  function readerOver(feeds) {
    const refusal = (code) => Object.assign(new Error(code), { code });
    const placeOf = (shard, id) => (id === '0' ? 0 : feeds[shard].findIndex((item) => item.id === id) + 1 || -1);
    const shardOf = (id) => feeds.findIndex((_, shard) => placeOf(shard, id) > 0);
    return async ({ after = '0', limit, rewind = undefined }) => {
      if (after.includes('/') && shardOf(after) < 0) throw refusal('unknown_cursor');
      if (after.includes('/') && limit > 1) throw refusal('invalid_request');
      if (after.includes('/')) return { items: [], next: '0' };
      const parts = [...after.replaceAll('|', '/').split('_'), '0'].slice(0, 2);
      const cursor = () => parts.join('_').replaceAll('/', '|');
      if (rewind && placeOf(shardOf(rewind), parts[shardOf(rewind)]) < 0) parts[shardOf(rewind)] = rewind;
      if (rewind) return { items: [], next: cursor() };
      if (parts.some((part, shard) => placeOf(shard, part) < 0)) throw refusal('unknown_cursor');
      const items = feeds
        .flatMap((feed, shard) => feed.slice(placeOf(shard, parts[shard])))
        .sort((a, b) => a.time - b.time)
        .slice(0, limit);
      for (const { id } of items) parts[shardOf(id)] = id;
      return { items, next: cursor() };
    };
  }

  test("the HTTP feed's reader does too when only some shards are restored", async () => {
    const step = fc.oneof({ arbitrary: fc.nat(4), weight: 6 }, fc.record({ shard: fc.nat(1), lost: fc.nat(6) }));
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(step, { size: 'medium' }), { maxLength: 4 }), async (absences) => {
        const [books, feeds] = [new Books(), [[{ id: 'first/0', time: 0, ...record(1, 'first') }], []]];
        let time = 0;
        for (const absence of absences) {
          for (const step of absence) {
            const feed = feeds[typeof step === 'number' ? step % 2 : step.shard];
            const own = feed.filter(({ playerId }) => playerId === `p${JSON.stringify(step)}`);
            if (typeof step === 'number') feed.push({ id: `p/${++time}`, time, ...record(own.length + 1, `p${step}`) });
            else feed.splice(Math.max(1 - step.shard, feed.length - step.lost));
          }
          await books.catchUp(readerOver(feeds));
          expect(books.records.map(({ id }) => id).sort()).toEqual(
            feeds.flatMap((feed) => feed.map(({ id }) => id)).sort(),
          );
        }
      }),
    );
  });

  test('a long loss is found with few requests, and books with no record of this feed are left alone', async () => {
    const [feed, books, asked] = [run(5_000).map((item) => ({ ...item, id: `id ${item.sequence}` })), new Books(), []];
    await books.catchUp(readerOf(feed));
    await books.catchUp(readerOf(feed.slice(0, 1_234), asked));
    expect([books.records.length, asked.length < 20]).toEqual([1_234, true]);
    await expect(books.catchUp(readerOf([]))).rejects.toThrow('no such place');
    expect(books.records).toHaveLength(1_234);
  });

  test('a program that cannot undo is stopped, but only by a rollback of something that it has booked', async () => {
    expect(() => sift([rollback(2)], [record(3)])).toThrow(RollbackError);
    await expect(siftAndBackfill([rollback(2)], [record(3)], feedOf([]))).rejects.toThrow('after sequence 2');
    await expect(siftAndBackfill([{ ...record(3), id: 'lost' }], [], readerOf([]), { pollMs: 0 })).rejects.toThrow(
      GapError,
    );
    const again = { ...record(3), id: 'new' };
    expect(sift([record(3), record(4), rollback(2), again], [record(2)]).fresh).toEqual([again]);
  });
});
