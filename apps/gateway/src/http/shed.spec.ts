import { Requester } from '@croupier/messaging';
import Fastify from 'fastify';
import { shedBets } from './shed.js';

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
  const post = (url, payload = '{}') =>
    fastify.inject({ method: 'POST', url, payload, headers: { 'content-type': 'application/json' } });

  for (let i = 0; i < 2_048; i++) void requester.query('wallet', 'balances', { playerId: 'ada' });
  const refused = await post('/v1/rounds', 'not JSON');
  expect([refused.statusCode, refused.json().code]).toEqual([503, 'unavailable']);
  expect((await post('/v1/rounds/1/actions')).body).toBe('served');
  hear(sent[0].key, '{"value":[]}');
  expect((await post('/v1/rounds')).body).toBe('served');
  await requester.stop();
});
