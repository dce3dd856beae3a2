import { TopicCoalescer } from './topic-coalescer.js';
import { inboxOf, queriesOf } from './topics.js';

test("a read neither waits for a bet's commit nor fails with it", async () => {
  const [inbox, queries] = [inboxOf('wallet'), queriesOf('wallet')];
  const flushed = [];
  let failCommit;
  const coalescer = new TopicCoalescer((messages) => {
    flushed.push(messages.map(({ value }) => value));
    return messages[0].topic === inbox ? new Promise((_, reject) => (failCommit = reject)) : Promise.resolve();
  });
  const add = (topic, value) => coalescer.add([{ topic, key: 'ann', value }]);

  const bets = Promise.allSettled([add(inbox, 'first bet'), add(inbox, 'second bet')]);
  await add(queries, 'a read');
  expect(flushed).toEqual([['first bet', 'second bet'], ['a read']]);
  failCommit(new Error('cut'));
  expect(await bets).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
});
