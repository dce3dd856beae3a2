import { accepts, freePort, ROOT } from '@croupier/cluster';
import { SERVICES } from '@croupier/contracts';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DICE } from '../support/api.js';
import { croupier, runNode } from '../support/cli.js';
import { System, useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const THROUGH_NPM = ['npm', 'run', 'cluster', '--ignore-scripts', '--'];

const system = useSystem({
  own: ['postgres', 'kafka'],
  through: THROUGH_NPM,
  env: {
    CROUPIER_KAFKA_PASSWORD: 'hunter2',
    CROUPIER_WALLET_DATABASE_URL: 'postgres://ann:hunter2@/absent?host=/absent',
  },
});

const portsOf = ({ urls, databaseUrl, brokers }) =>
  [urls[0], databaseUrl, `kafka://${brokers}`].map((url) => +new URL(url).port);

async function freshDatabase(name) {
  await system.withDatabase((database) => database.query(`CREATE DATABASE ${name}`));
  return system.manifest.databaseUrl.replace(/postgres$/, name);
}

test("no service is given another server's secrets", () => {
  for (const name of Object.keys(system.manifest.probes)) {
    expect(readFileSync(`/proc/${system.manifest.pids[name]}/environ`, 'utf8').includes('hunter2')).toBe(false);
  }
});

test('a second cluster on the same data folder is refused', async () => {
  const args = [
    join(ROOT, 'tools/cluster/dist/main.js'),
    '--data-dir',
    system.folder,
    '--port',
    String(await freePort()),
  ];
  expect(await runNode(args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('in use by another process'),
  });
  await system.ready();
});

test('a service does not start on a database that has not been migrated', async () => {
  const env = { DATABASE_URL: await freshDatabase('bare'), KAFKA_BROKERS: system.manifest.brokers };
  const answer = await croupier(['serve', 'wallet', '--port', String(await freePort())], env);
  expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining('run "croupier migrate"') });
});

describe('DATABASE_URL alone gives one process on a real server, with the gateway on a thread', () => {
  const OWN_KEY = 'an-auditor-key-of-our-own';
  const solo = new System();
  beforeAll(async () => {
    solo.options.env = {
      DATABASE_URL: await freshDatabase('solo'),
      CROUPIER_LOG_LEVEL: 'debug',
      CROUPIER_AUDITOR_KEY: OWN_KEY,
      NODE_OPTIONS: `--import=${pathToFileURL(join(ROOT, 'test/support/block-on-signal.js'))}`,
      UNBLOCK: solo.scratch.path('unblock'),
    };
    await solo.start();
  });
  afterAll(async () => (await solo.stop('SIGKILL'), solo.scratch.remove()));

  test("a bet is settled, under its trace id in every service's log", async () => {
    expect(solo.output).toMatch(/Store +PostgreSQL/);
    expect(solo.output).not.toContain(OWN_KEY);
    const [{ token }, traceId] = [await solo.api.player(), '4bf92f3577b34da6a3ce929d0e0e4736'];
    const headers = { traceparent: `00-${traceId}-00f067aa0ba902b7-01` };
    expect((await solo.api.call('/v1/rounds', { token, body: DICE, key: 'one', headers })).body.status).toBe('settled');
    await eventually(() => {
      const traced = solo.output.split('\n').filter((line) => line.includes(traceId));
      expect(new Set(traced.map((line) => JSON.parse(line).service))).toEqual(new Set(['gateway', ...SERVICES]));
    });
  });

  test("/metrics has both threads' values, and each name once", async () => {
    const text = await (await fetch(`${solo.api.urls[0]}/metrics`)).text();
    const names = text.match(/^# TYPE \S+/gm);
    expect(names).toEqual([...new Set(names)]);
    expect(text).toMatch(/^croupier_rounds_total\{game="dice",outcome="settled",shard="1"\} 1$/m);
    expect(text).toMatch(/^croupier_http_request_duration_seconds_count\{.*"\/v1\/rounds".*\} 1$/m);
    expect(text).toMatch(/^process_start_time_seconds\{shard="1"\} \d+$/m);
  });

  test("/health/live does not answer while the services' thread hangs", async () => {
    const live = (signal) => fetch(`${solo.api.urls[0]}/health/live`, { signal });
    solo.process.kill('SIGUSR2');
    await eventually(() => expect(solo.output).toContain('the main thread is blocked'));
    expect((await fetch(`${solo.api.urls[0]}/docs/openapi.json`)).status).toBe(200);
    await expect(live(AbortSignal.timeout(500))).rejects.toMatchObject({ name: 'TimeoutError' });
    writeFileSync(solo.options.env.UNBLOCK, '');
    expect((await live()).status).toBe(200);
  });

  test('a port that is taken is refused, with the cause', async () => {
    const args = ['start', '--port', `${solo.port}`, '--data-dir', solo.scratch.path('second')];
    expect(await croupier(args, { DATABASE_URL: await freshDatabase('second') })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^croupier: --host 127.0.0.1 --port \d+ cannot be used/m),
    });
  });

  test.each(['SIGTERM', 'SIGKILL'])('after %s among bets, each is settled once', async (signal) => {
    const player = await solo.api.player('1000');
    const betAll = () =>
      Array.from({ length: 40 }, (_, i) => player.bet(DICE, `${signal} ${i}`).catch(() => undefined));
    const before = betAll();
    await Promise.race(before);
    expect(await solo.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
    const answered = await Promise.all(before);
    await solo.start();
    const again = await Promise.all(betAll());
    expect(again.map(({ body }) => body.nonce).sort((a, b) => a - b)).toEqual([...Array(40).keys()]);
    for (const [i, answer] of answered.entries())
      if (answer?.status === 201) expect(again[i].body).toEqual(answer.body);
  });
});

test('SIGINT or SIGTERM to npm stops every process, and a new start has the data and the keys', async () => {
  const player = await system.api.player();
  const open = await player.survivedOnce();
  for (const signal of ['SIGINT', 'SIGTERM']) {
    const { pids } = system.manifest;
    expect(Object.keys(pids)).toHaveLength(7);
    expect(await system.stop(signal)).toBe(0);
    for (const pid of Object.values<number>(pids)) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
    await system.start(signal === 'SIGINT' ? THROUGH_NPM : undefined);
  }
  expect((await player.act(open, { type: 'cashout' })).body.status).toBe('settled');
});

test('SIGUSR2 adds a shard on a PostgreSQL of its own, and the folder never runs without it again', async () => {
  await system.addShard();
  const ports = system.manifest.shards.map(({ databaseUrl }) => new URL(databaseUrl).port);
  expect(new Set(ports).size).toBe(2);
  await system.stop();
  const fewer = ['--data-dir', system.folder, '--port', String(system.port), '--shards', '1'];
  expect(await runNode([join(ROOT, 'tools/cluster/dist/main.js'), ...fewer])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has 2 shards, and a shard cannot be taken away'),
  });
  await system.start();
  expect((await system.api.call('/v1/shards')).body.items).toMatchObject([{ weight: 1 }, { shard: 2, weight: 1 }]);
  expect(await system.onStore('reconcile')).toMatchObject({ status: 0 });
});

test('even kill -9 of the command leaves nothing listening', async () => {
  const listening = (ports) => Promise.all(ports.map(accepts));
  const ports = portsOf(system.manifest);
  expect(await listening(ports)).toEqual([true, true, true]);
  await system.stop('SIGKILL');
  await eventually(async () => expect(await listening(ports)).toEqual([false, false, false]));
});
