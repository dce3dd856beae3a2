import { ProblemDocument } from '@croupier/contracts';
import { createSigner } from 'fast-jwt';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { DICE, mines } from '../support/api.js';
import { useSystem } from '../support/system.js';

const system = useSystem();
let player, stranger, round, seeds, logBefore;

beforeAll(async () => {
  player = await system.api.player('100000');
  stranger = await system.api.player();
  round = (await player.bet(mines({ size: 3, mines: 1 }))).body;
  seeds = (await player.get('seeds')).body;
  logBefore = (await system.export()).events;
});

function expectProblem({ status, type, body }, expectedStatus, field) {
  expect(ProblemDocument.parse(body)).toMatchObject({ status: expectedStatus, field });
  expect(body.detail).toContain(field.split('.').at(-1));
  expect([status, type]).toEqual([expectedStatus, 'application/problem+json; charset=utf-8']);
}

const BAD_AMOUNTS = [
  1,
  0.5,
  null,
  ['1'],
  '',
  '-1',
  '+1',
  '0',
  '0.000',
  '1e3',
  '1,5',
  ' 1',
  '1\n',
  '.5',
  '1.',
  '0x10',
  '١',
];
const nested = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;

describe.each([...BAD_AMOUNTS, '1.0000001', '1'.repeat(16)].map((amount) => [amount]))('the amount %j', (amount) => {
  test('is no stake, deposit or withdrawal', async () => {
    expectProblem(await player.bet({ ...DICE, amount }), 400, 'amount');
    expectProblem(await player.deposit(amount), 400, 'amount');
    expectProblem(await player.withdraw(amount), 400, 'amount');
  });
});

test.each([
  ['amount', { amount: '0.009999' }, 'stake_out_of_range'],
  ['amount', { amount: '10000.000001' }, 'stake_out_of_range'],
  ['amount', { amount: '102', params: { target: '0.01', condition: 'below' } }, 'prize_over_cap'],
  ['amount', { amount: undefined }],
  ['currency', { currency: 'XYZ' }],
  ['currency', { currency: 'usd' }],
  ['game', { game: 'constructor' }],
  ['game', { game: 7 }],
  ['bonus', { bonus: true }],
  ['params', { params: [] }],
  ['params.houseEdge', { params: { ...DICE.params, houseEdge: '0' } }],
  ['params.target', { params: { target: 50.5, condition: 'above' } }],
  ['params.target', { params: { target: '50.505', condition: 'above' } }],
  ['params.target', { params: { target: '1.99', condition: 'above' } }],
  ['params.target', { params: { target: '98.01', condition: 'below' } }],
  ['params.condition', { params: { target: '50', condition: 'equal' } }],
  ['params.size', mines({ size: 9, mines: 1 })],
  ['params.size', mines({ size: 2, mines: 1 })],
  ['params.mines', mines({ mines: 25 })],
  ['params.mines', mines({ mines: 0 })],
  ['params.mines', mines({ mines: 1.5 })],
  ['params.mines', mines({ mines: '3' })],
])('a bet with a bad %s: %j', async (field, change, code = 'invalid_request') => {
  const answer = await player.bet({ ...DICE, ...change });
  expectProblem(answer, 400, field);
  expect(answer.body.code).toBe(code);
});

test.each([
  ['cut short', '{"game":', 400, 'body'],
  ['empty', '', 400, 'body'],
  ['not an object', '[]', 400, 'body'],
  ['null', 'null', 400, 'body'],
  ['not UTF-8', Buffer.from('{"game":"\xff"}', 'latin1'), 400, 'body'],
  ['with __proto__', JSON.stringify(DICE).replace('{', '{"__proto__":{},'), 400, '__proto__'],
  ['repeating a field', JSON.stringify(DICE).replace('{', '{"amount":"5000",'), 400, 'amount'],
  ['repeating an escaped field', JSON.stringify(DICE).replace('}', ',"t\\u0061rget":"2"}'), 400, 'params.target'],
  ['nested too deep', `{"params":${nested(10_000)}}`, 400, 'params.a.a.a.a.a.a.a'],
  ['over 64 KiB', JSON.stringify(DICE).padEnd(65_537), 413, 'body'],
])('a body that is %s', async (_name, body, status, field) => {
  expectProblem(await player.bet(body), status, field);
});

test.each([
  [{ 'content-type': 'text/plain' }, 415, 'Content-Type'],
  [{ 'idempotency-key': null }, 400, 'Idempotency-Key'],
  [{ 'idempotency-key': 'k'.repeat(256) }, 400, 'Idempotency-Key'],
  [{ authorization: null }, 401, 'Authorization'],
  [{ authorization: 'Basic abc' }, 401, 'Authorization'],
  [{ authorization: 'Bearer a.b.c' }, 401, 'Authorization'],
])('a bet with the headers %j', async (headers, status, field) => {
  expectProblem(await system.api.call('/v1/rounds', { token: player.token, body: DICE, headers }), status, field);
});

test.each(['Idempotency-Key', 'Authorization', 'Content-Type'])('a bet with %s twice', async (field) => {
  const headers = {
    'Idempotency-Key': 'k',
    Authorization: `Bearer ${player.token}`,
    'Content-Type': 'application/json',
  };
  const options = { method: 'POST', headers: { ...headers, [field]: [headers[field], 'another'] } };
  const sent = request(`${system.api.urls[0]}/v1/rounds`, options).end(JSON.stringify(DICE));
  const [response] = await once(sent, 'response');
  expect(await json(response)).toMatchObject({ status: 400, field, detail: `${field}: is given more than once` });
});

test('a query parameter twice', async () => {
  const { body } = await system.api.call('/v1/rounds?limit=1&l%69mit=1');
  expect(body).toMatchObject({ status: 400, detail: 'limit: is given more than once' });
});

test('an expired, unsigned or foreign token', async () => {
  const key = Buffer.from(system.keys.CROUPIER_TOKEN_KEY, 'hex');
  const now = Math.floor(Date.now() / 1000);
  const betWith = (signer, exp) =>
    system.api.call('/v1/rounds', { token: createSigner(signer)({ sub: player.id, exp, ims: 0 }), body: DICE });
  expect((await betWith({ key }, now - 1)).body).toMatchObject({ status: 401, code: 'token_expired' });
  expectProblem(await betWith({ algorithm: 'none' }, now + 60), 401, 'Authorization');
  expectProblem(await betWith({ key: 'another key' }, now + 60), 401, 'Authorization');
});

test.each(['', 'a\0b', 'a\nb', '\ud800', 'x'.repeat(129), 5])('the client seed or player id %j', async (text) => {
  const { nextServerSeedHash } = seeds;
  expectProblem(await player.post('seeds/rotations', { clientSeed: text, nextServerSeedHash }), 400, 'clientSeed');
  expectProblem(await system.api.call('/v1/sessions', { body: { playerId: text } }), 400, 'playerId');
});

test.each(['.', '..'])('the player id %j, which no URL can carry', async (playerId) => {
  expectProblem(await system.api.call('/v1/sessions', { body: { playerId } }), 400, 'playerId');
});

test.each([
  [{ type: 'reveal', tile: 9 }, 422, 'tile'],
  [{ type: 'cashout' }, 422, 'type'],
  [{ type: 'reveal', tile: -1 }, 400, 'tile'],
  [{ type: 'reveal', tile: '1' }, 400, 'tile'],
  [{ type: 'reveal' }, 400, 'tile'],
  [{ type: 'reveal', tile: 1, peek: '\0' }, 400, 'peek'],
  [{ type: 'dig' }, 400, 'type'],
  [{ type: 'reveal', tile: 1, step: 1 }, 409, 'step'],
  [{ type: 'reveal', tile: 1, step: '0' }, 400, 'step'],
])('the action %j', async (action, status, field) => {
  expectProblem(await player.act(round, action), status, field);
});

test.each([
  ['/v1/rounds/nonsense', 'id'],
  ['/v1/seeds/ABC', 'hash'],
  ['/v1/players/a%00b/balances', 'id'],
  [`/v1/players/${'x'.repeat(5_000)}/balances`, 'id'],
  ['/v1/players/%ff/balances', 'url'],
  ['/v1/rounds?limit=201', 'limit'],
  ['/v1/rounds?after=junk', 'after'],
  ['/v1/rounds?status=won', 'status'],
  ['/v1/rounds?from=2026-02-30T00:00:00Z', 'from'],
  ['/v1/rounds?to=0000-01-01T00:00:00Z', 'to'],
  ['/v1/rounds?game=dice&game=mines', 'game'],
  ['/v1/rounds?colour=red', 'colour'],
  ['/v1/settlements?after=99999999999999999999', 'after'],
])('the address %.60s', async (path, field) => {
  expectProblem(await system.api.call(path), 400, field);
});

test('an unknown route and oversized headers get problem documents too', async () => {
  expect((await system.api.call('/v2/rounds')).body).toMatchObject({ status: 404, code: 'not_found' });
  expect((await system.api.call('/docs/%00')).status).toBe(404);
  expect((await system.api.call('/docs/swagger-ui.css', { headers: { range: 'bytes=99999999-' } })).status).toBe(400);
  const { body } = await system.api.call('/v1/games', { headers: { padding: 'x'.repeat(20_000) } });
  expect(body).toMatchObject({ status: 431, code: 'headers_too_large' });
});

test("another player's round, seeds and history", async () => {
  expectProblem(await stranger.get(`rounds/${round.id}`), 404, 'id');
  expectProblem(await stranger.get(`rounds/${round.id}/events`), 404, 'id');
  expectProblem(await stranger.act(round, { type: 'reveal', tile: 0 }), 404, 'id');
  expectProblem(await stranger.get(`seeds/${seeds.serverSeedHash}`), 404, 'hash');
  expectProblem(await stranger.get(`rounds?playerId=${player.id}`), 403, 'playerId');
  expect(await stranger.history()).toEqual([]);
});

test('every route is closed to the callers that its documentation does not name', async () => {
  const { paths } = (await system.api.call('/docs/openapi.json')).body;
  const credentials = { operator: system.api.operatorKey, player: player.token };
  const open = [];
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { security }] of Object.entries(operations)) {
      if (!security) open.push(path);
      if (!security) continue;
      const statusFor = async (token) =>
        (await system.api.call(path.replace(/\{\w+\}/, 'x'), { token, body: method === 'post' ? {} : undefined }))
          .status;
      expect([path, await statusFor(null)]).toEqual([path, 401]);
      const shut = Object.keys(credentials).filter((role) => !security.some((scheme) => role in scheme));
      for (const role of shut) expect([path, await statusFor(credentials[role])]).toEqual([path, 403]);
    }
  }
  expect(open.sort()).toEqual([
    '/health/live',
    '/health/ready',
    '/metrics',
    ...['checkpoint', 'key', 'proofs/consistency', 'proofs/inclusion'].map((path) => `/v1/audit/${path}`),
    '/v1/brands/{id}/look',
    '/v1/games',
    '/v1/launches/redemptions',
    '/v1/onchain/deployments',
    ...['', '/chains', '/feed', '/rounds', '/rounds/{number}'].map((path) => `/v1/tables/{game}${path}`),
  ]);
  for (const path of ['sessions', `players/${player.id}/deposits`])
    expect((await player.post(path, {})).status).toBe(403);
  for (const path of ['settlements', 'audit/export']) expect((await player.get(path)).status).toBe(403);
});

test('none of the above changed anything, or failed inside', async () => {
  expect((await system.export()).events).toEqual(logBefore);
  expect((await player.get(`rounds/${round.id}`)).body).toEqual(round);
  expect(system.logs).not.toContain('"level":"error"');
});
