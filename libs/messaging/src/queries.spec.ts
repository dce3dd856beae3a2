import { setImmediate as nextTurn } from 'node:timers/promises';
import { queryHandler } from './queries.js';

const query = (name, id, deadlineMs = Date.now()) =>
  JSON.stringify({ name, input: { after: 0 }, replyTo: { partition: 0, id }, deadlineMs });

test('a slow query holds up no later batch, and one that nobody waits for is dropped', async () => {
  const answered = [];
  const handle = queryHandler({
    handle: (name) => (name === 'feed' ? new Promise(() => undefined) : Promise.resolve(true)),
    publish: async ([{ key }]) => void answered.push(key),
  });
  const quick = Array.from({ length: 20 }, (_, i) => `quick ${i}`);
  await handle([query('feed', 'slow')]);
  await handle([query('ping', 'late', 0), ...quick.map((id) => query('ping', id))]);
  await nextTurn();
  expect(answered).toEqual(quick);
});
