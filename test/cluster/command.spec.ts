import { accepts, CROUPIER, freePort, ROOT } from '@croupier/cluster';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Api } from '../support/api.js';
import { cleanEnvironment, croupier, runNode } from '../support/cli.js';
import { Contract } from '../support/contract.js';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const THROUGH_NPM = ['npm', 'run', 'cluster', '--ignore-scripts', '--'];

const system = useSystem({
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

test('DATABASE_URL alone gives one process on a real server', async () => {
  const [port, key] = [await freePort(), 'an-operator-key-of-our-own'];
  const server = spawn(
    process.execPath,
    [CROUPIER, 'start', '--port', `${port}`, '--data-dir', system.scratch.path('solo')],
    {
      env: { ...cleanEnvironment, DATABASE_URL: await freshDatabase('solo'), CROUPIER_OPERATOR_KEY: key },
    },
  );
  try {
    const [banner] = await once(server.stdout.setEncoding('utf8'), 'data');
    expect(banner).toMatch(/Store +PostgreSQL/);
    expect(banner).not.toContain(key);
    const url = `http://127.0.0.1:${port}`;
    const player = await Object.assign(new Api(key, await Contract.of(url)), { urls: [url] }).player();
    expect((await player.bet()).body.status).toBe('settled');
  } finally {
    server.kill();
    await once(server, 'exit');
  }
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

test('even kill -9 of the command leaves nothing listening', async () => {
  const listening = (ports) => Promise.all(ports.map(accepts));
  const ports = portsOf(system.manifest);
  expect(await listening(ports)).toEqual([true, true, true]);
  await system.stop('SIGKILL');
  await eventually(async () => expect(await listening(ports)).toEqual([false, false, false]));
});
