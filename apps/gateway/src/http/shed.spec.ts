import { Requester } from '@croupier/messaging';
import Fastify from 'fastify';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { shedBets } from './shed.js';

const [REFUSED, SERVED] = [
  [503, expect.stringContaining('"code":"unavailable"')],
  [200, 'served'],
];

let onEnd;
afterEach(() => (jest.restoreAllMocks(), onEnd?.()));

/** `post` uses one connection. */
async function startWithNoRoom() {
  const [sent, fastify, agent] = [[], Fastify(), new Agent({ keepAlive: true, maxSockets: 1 })];
  let hear;
  const bus = {
    publish: async (messages) => void sent.push(...messages),
    listenForReplies: async (handle) => ((hear = handle), { partition: 0, stop: async () => undefined }),
  };
  const requester = await Requester.start(bus, 60_000);
  shedBets(fastify, { roomFor: () => requester.of(1) });
  for (const route of ['/v1/rounds', '/v1/rounds/:id/actions']) fastify.post(route, async () => 'served');
  const url = await fastify.listen({ host: '127.0.0.1', port: 0 });
  onEnd = () => Promise.all([agent.destroy(), requester.stop(), fastify.close()]);
  for (let i = 0; i < 2_048; i++) void requester.query('wallet', 'balances', { playerId: 'ada' });

  const post = async (path, body = '{}') => {
    const options = { method: 'POST', agent, headers: { 'content-type': 'application/json' } };
    const [response] = await once(request(url + path, options).end(body), 'response');
    return [response.statusCode, await text(response)];
  };
  return { post, server: fastify.server, makeRoom: () => hear(sent[0].key, '{"value":[]}') };
}

test('with no room, a bet gets 503 before its body is read, and a move is let through; answers make room again', async () => {
  const { post, makeRoom } = await startWithNoRoom();
  expect(await post('/v1/rounds', 'not JSON')).toEqual(REFUSED);
  expect(await post('/v1/rounds/1/actions')).toEqual(SERVED);
  makeRoom();
  expect(await post('/v1/rounds')).toEqual(SERVED);
});

test('a bet that is sent again at once waits out the Retry-After, and is judged by the room that there is then', async () => {
  const { post, server, makeRoom } = await startWithNoRoom();
  jest.spyOn(performance, 'now').mockReturnValue(0);
  expect([await post('/v1/rounds'), await post('/v1/rounds')]).toEqual([REFUSED, REFUSED]);
  server.once('request', () => setImmediate(makeRoom));
  expect(await post('/v1/rounds')).toEqual(SERVED);
});

test.each([
  [300, [700]],
  [1_000, []],
])('a bet that comes %i ms after a refusal waits for %j ms', async (afterMs, waits) => {
  const { post } = await startWithNoRoom();
  const now = jest.spyOn(performance, 'now').mockReturnValue(0);
  expect(await post('/v1/rounds')).toEqual(REFUSED);
  now.mockReturnValue(afterMs);
  const timers = jest.spyOn(globalThis, 'setTimeout');
  expect(await post('/v1/rounds')).toEqual(REFUSED);
  expect(timers.mock.calls.map(([, ms]) => ms)).toEqual(waits);
});
