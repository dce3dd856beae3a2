import { Admission } from './admission.js';
import { Requester } from './requester.js';

function fill(admission, urgent = false, caller = undefined) {
  let admitted = 0;
  while (admission.admit(urgent, caller)) admitted++;
  return admitted;
}

test('a gateway that has answered nothing takes 2,048 requests, and as many again that are urgent', () => {
  const admission = new Admission(() => 0);
  expect([fill(admission), fill(admission, true)]).toEqual([2_048, 2_048]);
});

test('one caller gets half of the room, urgent or not, and gets it again as its requests end', () => {
  const admission = new Admission(() => 0);
  expect([fill(admission, true, 'ann'), fill(admission, false, 'ann'), fill(admission, false, 'bob')]).toEqual([
    1_024, 0, 512,
  ]);
  for (let i = 0; i < 512; i++) admission.release(false, 'bob');
  for (let i = 0; i < 10; i++) admission.release(false, 'ann');
  expect([fill(admission, false, 'ann'), fill(admission)]).toEqual([10, 1_024]);
  expect([fill(admission, false, 'cy'), fill(admission, true, 'cy')]).toEqual([0, 64]);
});

test.each([
  [100, 2_048],
  [1_000, 5_000],
  [10_000, 16_384],
])('at %d answers a second it takes %d, and falls back when the answers stop', (rate, room) => {
  let nowMs = 0;
  const admission = new Admission(() => nowMs);
  for (let i = 0; i < 20 * rate; i++) {
    nowMs = (1_000 * i) / rate;
    admission.admit(false);
    admission.release(true);
  }
  const held = fill(admission);
  expect(held).toBe(room);
  nowMs += 7_000;
  for (let i = 0; i < held; i++) admission.release(false);
  expect(fill(admission)).toBe(2_048);
});

test('a request that has timed out keeps its place until its answer comes, and the excess is never published', async () => {
  jest.useFakeTimers();
  const published = [];
  let reply;
  const bus = {
    listenForReplies: async (handle) => ((reply = handle), { partition: 0, stop: async () => undefined }),
    persist: async () => undefined,
    publish: async (messages) => void published.push(...messages),
  };
  const requester = await Requester.start(bus, 1_000);
  const ask = () => requester.command('seed-service', { type: 'open-seeds.v1', playerId: 'ann' });
  const asked = Array.from({ length: 2_048 }, ask);
  await jest.advanceTimersByTimeAsync(1_000);
  expect(await asked[0]).toEqual({ queued: true });
  expect(await ask()).toMatchObject({ problem: { code: 'unavailable' } });

  reply(JSON.parse(published[0].value).replyTo.id, '{"value":true}');
  void ask();
  expect([await ask(), published.length]).toMatchObject([{ problem: { code: 'unavailable' } }, 2_049]);
  await jest.advanceTimersByTimeAsync(2_000);
  void ask();
  expect(published).toHaveLength(2_050);
  await requester.stop();
  jest.useRealTimers();
});

test('a shard that answers nothing takes no room from another', async () => {
  const published = [];
  const bus = {
    listenForReplies: async () => ({ partition: 0, stop: async () => undefined }),
    persist: async () => undefined,
    publish: async (messages) => void published.push(...messages),
  };
  const requester = await Requester.start(bus, 60_000);
  const ask = (shard) => requester.of(shard).command('seed-service', { type: 'open-seeds.v1', playerId: 'ann' });
  for (let i = 0; i < 2_048; i++) void ask(2);
  expect(await ask(2)).toMatchObject({ problem: { code: 'unavailable' } });
  expect([requester.of(2).hasRoom, requester.of(1).hasRoom, requester.overload()]).toEqual([false, true, undefined]);

  for (let i = 0; i < 2_048; i++) void ask(1);
  expect(published.map(({ topic }) => topic.shard)).toEqual([...Array(2_048).fill(2), ...Array(2_048).fill(1)]);
  expect(requester.overload()).toMatchObject({ code: 'unavailable' });
  await requester.stop();
});

test('the players of a brand whose wallet is silent hold half of the room at most, and can still make moves', () => {
  const admission = new Admission();
  const admitted = Array.from({ length: 3_000 }, (_, i) => admission.admit(false, `player ${i}`, 'silent'));
  expect(admitted.filter(Boolean)).toHaveLength(1_024);
  expect([
    admission.admit(false, 'ann'),
    admission.admit(false, 'bob', 'another'),
    admission.admit(true, 'cyd', 'silent'),
  ]).toEqual([true, true, true]);
  for (let i = 0; i < 10; i++) admission.release(false, `player ${i}`, 'silent');
  expect(admission.admit(false, 'dan', 'silent')).toBe(true);
});
