import { accepts, freePort } from '@croupier/cluster';
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { DICE, mines, usd } from '../support/api.js';
import { croupier } from '../support/cli.js';
import { BREAK_ACCOUNTS, MEND_ACCOUNTS } from '../support/parked.js';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const system = useSystem({
  env: { CROUPIER_CORS_ORIGINS: 'https://casino.example, http://localhost:3000' },
  args: ['--demo'],
  fromNothing: true,
});

const startAgain = async (env = {}) =>
  croupier(['start', '--data-dir', system.folder, '--port', String(await freePort())], env);

test('it prints the URL, the key, where the store is, and a curl line that places a bet', async () => {
  const curl = await eventually(() => /^curl .*'\n/m.exec(system.output)[0]);
  expect(system.output).toContain(`ready at http://127.0.0.1:${system.port}`);
  expect(system.output).toContain(`Operator key  ${system.keys.CROUPIER_OPERATOR_KEY}`);
  expect(system.output).toContain(`embedded in ${system.folder}\n`);
  const round = JSON.parse(execSync(curl, { encoding: 'utf8' }));
  expect(round).toMatchObject({
    playerId: 'demo',
    status: 'settled',
    balance: expect.stringMatching(/^(999|1001)\.0+$/),
  });
});

test('its keys are for its owner only', () => {
  expect(statSync(join(system.folder, 'keys.json')).mode & 0o777).toBe(0o600);
});

test('only pages of the listed origins may call the API, and read its headers even on a refusal', async () => {
  const headersOf = async (method, origin) => {
    const headers = { origin, 'access-control-request-method': 'POST' };
    return Object.fromEntries((await fetch(`${system.api.urls[0]}/v1/rounds`, { method, headers })).headers);
  };
  expect(await headersOf('OPTIONS', 'https://casino.example')).toMatchObject({
    'access-control-allow-origin': 'https://casino.example',
    'access-control-allow-headers': expect.stringMatching(/Authorization.*Idempotency-Key.*traceparent/),
  });
  expect(await headersOf('GET', 'http://localhost:3000')).toMatchObject({
    'www-authenticate': 'Bearer',
    'access-control-allow-origin': 'http://localhost:3000',
    'access-control-expose-headers': 'Retry-After, traceparent',
    traceparent: expect.stringMatching(/^00-[0-9a-f]{32}-/),
    vary: 'Origin',
  });
  for (const method of ['OPTIONS', 'GET']) {
    expect(await headersOf(method, 'https://casino.example.net')).not.toHaveProperty('access-control-allow-origin');
  }
});

test('a second process on the same data folder is refused', async () => {
  expect(await startAgain()).toMatchObject({ status: 2, stderr: expect.stringContaining('in use by another process') });
  expect((await system.api.call('/health/ready')).status).toBe(200);
});

test('an export with the wrong key is refused, and leaves no file', async () => {
  const out = system.scratch.path('refused');
  const answer = await croupier(['export', '--url', system.api.urls[0], '--out', out], {
    CROUPIER_OPERATOR_KEY: 'wrong',
  });
  expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining('answered 401') });
  expect(existsSync(out)).toBe(false);
});

test('an export does not replace what is not a plain file', async () => {
  const env = { CROUPIER_OPERATOR_KEY: system.api.operatorKey };
  const pipe = system.scratch.path('pipe');
  execSync(`mkfifo '${pipe}'`);
  const answer = await croupier(['export', '--url', system.api.urls[0], '--out', pipe], env);
  expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining('is not a plain file') });
  expect(statSync(pipe).isFIFO()).toBe(true);
});

test('it stops on a signal, refuses settings that would spoil its data, and starts again with the same keys', async () => {
  const player = await system.api.player();
  const { body: round } = await player.bet(mines({ mines: 1 }));
  expect(await system.stop('SIGINT')).toBe(0);

  const rescaled = JSON.stringify({ USD: { decimals: 2, minStake: '1', maxStake: '1', maxPayout: '1' } });
  for (const [env, message] of [
    [{ CROUPIER_SEED_KEY: '0'.repeat(64) }, 'CROUPIER_SEED_KEY is not the key'],
    [{ CROUPIER_ENTROPY_KEY: '0'.repeat(64) }, 'CROUPIER_ENTROPY_KEY is not the key'],
    [{ CROUPIER_HOUSE_EDGE: 'keno=0.02' }, 'CROUPIER_HOUSE_EDGE.keno: only dice,'],
    [{ CROUPIER_CURRENCIES: rescaled }, 'CROUPIER_CURRENCIES.USD.decimals: must stay 6'],
  ]) {
    expect(await startAgain(env)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }
  await system.start();
  expect(await player.history()).toEqual([round]);
});

test('told to stop, it is not ready, answers the bet in flight, and leaves no connection waiting', async () => {
  const { token } = await system.api.player();
  await system.stop();
  system.options.env = { CROUPIER_SHUTDOWN_DELAY_SECONDS: '3' };
  await system.start();
  const bet = request(`${system.api.urls[0]}/v1/rounds`, {
    method: 'POST',
    agent: new Agent({ keepAlive: true }),
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'idempotency-key': 'key',
      expect: '100-continue',
    },
  });
  await once(bet, 'continue');

  const stopped = system.stop();
  await eventually(async () => expect((await system.api.call('/health/ready')).text).toContain('shutting down'));
  await eventually(async () => expect(await accepts(system.port)).toBe(false));
  const [response] = await once(bet.end(JSON.stringify(DICE)), 'response');
  expect(response.resume()).toMatchObject({ statusCode: 201, headers: { connection: 'close' } });
  expect(await stopped).toBe(0);
});

test('a parked message is listed with inert text, and a retry takes it off the list once the cause is mended', async () => {
  const parked = (...args) => croupier(['parked', ...args, '--data-dir', system.folder]);
  await system.stop();
  await system.withDatabase(async (database) => {
    await database.query(BREAK_ACCOUNTS);
    await database.query(`INSERT INTO seeds.parked VALUES (repeat('a', 64), 'topic', '{', $1)`, ['\x1b[2J\nforged']);
  });
  system.options.env = { CROUPIER_REPLY_TIMEOUT_MS: '200' };
  await system.start();
  const player = await system.api.player(null, 'unlucky');
  await player.deposit('7');
  await eventually(() => expect(system.logs).toContain('a message was parked'));
  await system.stop();

  const { stdout } = await parked('list');
  expect(stdout).toMatch(
    /^a{64} {2}seed-service .*\n {2}\\u\{1b\}\[2J\\u\{a\}forged\n.*wallet.*\n.*player unlucky\n.*broken.*\n2 parked\n$/,
  );
  expect(await parked('retry')).toMatchObject({ status: 2, stderr: expect.stringContaining('--all') });
  expect(await parked('retry', 'b'.repeat(64))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no parked message'),
  });
  await system.withDatabase((database) => database.query(MEND_ACCOUNTS));
  expect(await parked('retry', '--all')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/wallet {2}handled\n.*seed-service {2}failed\n.*not JSON\nFAILED: 1 of 2/),
  });

  system.options.env = {};
  await system.start();
  expect(await player.balance()).toEqual({ available: usd(7), inPlay: 0n });
  expect((await system.api.call('/metrics')).text).toContain('croupier_parked_messages{service="wallet",shard="1"} 0');
});

test('a retry gets its answer after the limits have tightened', async () => {
  const player = await system.api.player();
  const first = await player.bet(undefined, 'key');
  const USD = { decimals: 6, minStake: '5', maxStake: '10', maxPayout: '100' };
  system.options.env = { CROUPIER_CURRENCIES: JSON.stringify({ USD }) };
  await system.crash();
  expect((await player.bet()).body.code).toBe('stake_out_of_range');
  expect(await player.bet(undefined, 'key')).toEqual(first);
});

test.each([
  ['npm', 'start', '--ignore-scripts', '--'],
  ['npx', '--no', 'croupier', 'start'],
])('SIGTERM to %s stops the server too', async (...command) => {
  await system.stop();
  await system.start(command);
  await system.stop();
  await eventually(async () => expect(await accepts(system.port)).toBe(false), 20_000);
  await eventually(() => system.start());
});
