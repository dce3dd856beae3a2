import { setImmediate as nextTurn } from 'node:timers/promises';
import { queryHandler } from './queries.js';

const query = (name, id, sentMs = 60_000) =>
  JSON.stringify({ name, input: { after: 0 }, replyTo: { partition: 0, id }, sentMs, deadlineMs: sentMs + 10_000 });

test("a slow query holds up no later batch, and one that nobody waits for is dropped, by its sender's clock", async () => {
  const answered = [];
  const handle = queryHandler({
    handle: (name) => (name === 'feed' ? new Promise(() => undefined) : Promise.resolve(true)),
    publish: async ([{ key }]) => void answered.push(key),
  });
  const quick = Array.from({ length: 20 }, (_, i) => `gateway.${i}`);
  await handle([query('feed', 'gateway.slow')]);
  await handle([
    query('ping', 'gateway.late', 1),
    query('ping', 'behind.0', 1),
    ...quick.map((id) => query('ping', id)),
  ]);
  await nextTurn();
  expect(answered).toEqual(['behind.0', ...quick]);
});

test("one caller's slow queries hold up no other caller, no readiness check and not the auditor", async () => {
  const answered = [];
  const handle = queryHandler({
    handle: (name) => (name === 'house' ? new Promise(() => undefined) : Promise.resolve(true)),
    publish: async ([{ key }]) => void answered.push(key),
  });
  const by = (caller, name, id) => JSON.stringify({ ...JSON.parse(query(name, id)), caller });
  const flood = Array.from({ length: 100 }, (_, i) => by(`greedy ${i % 2}`, 'house', `gateway.${i}`));
  void handle([
    ...flood,
    by('ann', 'summary', 'gateway.ann'),
    query('ping', 'gateway.ping'),
    query('feed', 'auditor.0'),
  ]);
  await nextTurn();
  expect(answered.sort()).toEqual(['auditor.0', 'gateway.ann', 'gateway.ping']);
});
