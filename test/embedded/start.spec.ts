import { accepts, freePort } from '@croupier/cluster';
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { mines } from '../support/api.js';
import { croupier } from '../support/cli.js';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const system = useSystem({ args: ['--demo'], fromNothing: true });

const startAgain = async (env = {}) =>
  croupier(['start', '--data-dir', system.folder, '--port', String(await freePort())], env);

test('it prints the URL, the key, what the store survives, and a curl line that places a bet', async () => {
  const curl = await eventually(() => /^curl .*'\n/m.exec(system.output)[0]);
  expect(system.output).toContain(`ready at http://127.0.0.1:${system.port}`);
  expect(system.output).toContain(`Operator key  ${system.keys.CROUPIER_OPERATOR_KEY}`);
  expect(system.output).toContain('not a power cut');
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
