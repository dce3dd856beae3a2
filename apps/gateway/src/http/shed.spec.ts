import { Requester } from '@croupier/messaging';
import Fastify from 'fastify';
import { shedBets } from './shed.js';

let onEnd;
afterEach(() => onEnd?.());

test('with no room, a bet gets 503 before its body is read, and a move is let through; answers make room again', async () => {
  const [sent, fastify] = [[], Fastify()];
  let hear;
  const bus = {
    publish: async (messages) => void sent.push(...messages),
    listenForReplies: async (handle) => ((hear = handle), { partition: 0, stop: async () => undefined }),
  };
  const requester = await Requester.start(bus, 60_000);
  shedBets(fastify, requester);
  for (const route of ['/v1/rounds', '/v1/rounds/:id/actions']) fastify.post(route, async () => 'served');
  const url = await fastify.listen({ host: '127.0.0.1', port: 0 });
  onEnd = () => Promise.all([requester.stop(), fastify.close()]);
  const post = async (path, body = '{}') => {
    const response = await fetch(url + path, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
    return [response.status, await response.text()];
  };

  for (let i = 0; i < 2_048; i++) void requester.query('wallet', 'balances', { playerId: 'ada' });
  expect(await post('/v1/rounds', 'not JSON')).toEqual([503, expect.stringContaining('"code":"unavailable"')]);
  expect(await post('/v1/rounds/1/actions')).toEqual([200, 'served']);
  hear(sent[0].key, '{"value":[]}');
  expect(await post('/v1/rounds')).toEqual([200, 'served']);
});
