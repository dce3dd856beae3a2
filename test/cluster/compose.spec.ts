import { Children, freePort, ROOT } from '@croupier/cluster';
import { connectPostgres } from '@croupier/storage';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { untilAnswered } from '../support/api.js';
import { croupier, scratchFolder } from '../support/cli.js';
import { composeUp } from '../support/compose.js';
import { scrape } from '../support/metrics.js';
import { startNginx } from '../support/nginx.js';
import { needing } from '../support/programs.js';
import { apiAt } from '../support/serve.js';
import { eventually, times } from '../support/wait.js';

const [scratch, children] = [scratchFolder(), new Children()];
const CONTRACT = `0x${'12'.repeat(20)}`;
let compose, api;

beforeAll(async () => {
  compose = await composeUp(
    children,
    scratch,
    ROOT,
    {
      CROUPIER_ONCHAIN_MINES: `31337:${CONTRACT}`,
      CROUPIER_RATE_LIMIT: '3',
      CROUPIER_TOPIC_PARTITIONS: '2',
      CROUPIER_TRUSTED_PROXIES: '127.0.0.1',
    },
    { twoShards: true },
  );
  api = await apiAt(compose.urls.gateway, compose.operatorKey);
});

afterAll(async () => {
  await children.stop();
  scratch.remove();
});

test('the services play and audit with the commands, settings and volumes that Compose gives them', async () => {
  const player = await api.player();
  expect((await untilAnswered(() => player.bet(undefined, 'key'))).body.status).toBe('settled');
  await eventually(async () => expect((await api.call('/v1/audit/export')).text).toContain('round.settled'));
  expect((await api.call('/v1/onchain/deployments')).text).toContain(CONTRACT);
});

test('the second shard of docker-compose.shards.yml is added, and takes a player', async () => {
  const shards = (...args) =>
    croupier(['shards', ...args, '--url', compose.urls.gateway, '--json'], {
      CROUPIER_OPERATOR_KEY: compose.operatorKey,
    });
  await eventually(async () => expect(await shards('add')).toMatchObject({ status: 0 }));
  expect(await shards('weight', '1', '0')).toMatchObject({ status: 0 });
  const player = await api.player();
  expect((await untilAnswered(() => player.bet(undefined, 'key'))).body.status).toBe('settled');
  expect(JSON.parse((await shards('list')).stdout).items[1]).toMatchObject({ shard: 2, weight: 1, players: 1 });
  expect(await (await fetch(`${compose.urls['wallet-2']}/metrics`)).text()).toContain(
    'croupier_rounds_total{game="dice",outcome="settled",shard="2"} 1',
  );
});

test('every series that an alert needs is reported', async () => {
  const rules = readFileSync(join(ROOT, 'docs/alerts.yml'), 'utf8');
  const needed = [...rules.matchAll(/(?:absent\(|unless on \(shard\) )croupier_(\w+(?:\{[^,}]+)?)/g)].map(
    ([, series]) => series,
  );
  expect(needed).toHaveLength(16);
  await eventually(async () => {
    const reported = (await Promise.all(Object.values(compose.urls).map(scrape))).flatMap(Object.keys);
    expect(
      [...needed, 'table_outages_total'].filter((series) => !reported.some((it) => it.startsWith(series))),
    ).toEqual([]);
  });
});

test("a stuck auditor's lag grows, and one that cannot read its log reports none", async () => {
  const lag = async () => (await scrape(compose.urls.auditor)).audit_log_lag_seconds;
  const database = connectPostgres(compose.databaseUrl);
  const whileLocked = (mode, work) =>
    database.transaction(async (sql) => {
      await sql.query('SET LOCAL idle_in_transaction_session_timeout = 0');
      await sql.query(`LOCK audit.head IN ${mode} MODE`);
      await eventually(work, 25_000);
    });
  try {
    await eventually(async () => expect(await lag()).toBeLessThan(3));
    await whileLocked('EXCLUSIVE', async () => expect(await lag()).toBeGreaterThan(6));
    await whileLocked('ACCESS EXCLUSIVE', async () => expect(await lag()).toBeUndefined());
    await eventually(async () => expect(await lag()).toBeLessThan(3));
  } finally {
    await database.close();
  }
});

/** `from` is any address of the loopback network, which makes each one a different caller. */
async function open(url, path, { from = '127.0.0.1', headers = {}, agent = false as Agent | false } = {}) {
  return (await once(get(url, { path, localAddress: from, headers, agent }), 'response'))[0];
}
const statusOf = async (url, path, options = {}) => {
  const response = await open(url, path, options);
  await once(response.resume(), 'end');
  return response.statusCode;
};
const caller = (i) => `127.1.${i >> 7}.${(i & 127) + 1}`;
const posing = (url) =>
  times(60, (i) =>
    statusOf(url, '/v1/onchain/deployments', { from: '127.0.0.2', headers: { 'x-forwarded-for': caller(i) } }),
  );

test('the gateway believes X-Forwarded-For from no one but its proxy', async () => {
  expect(await posing(compose.urls.gateway)).toContain(429);
});

needing('nginx').describe('docker/nginx.conf', () => {
  let url;
  let connections = 0;
  /** Between nginx and the gateway, to count the connections. */
  const relay = createServer((socket) => {
    connections++;
    const onward = connect(Number(new URL(compose.urls.gateway).port), '127.0.0.1');
    socket.pipe(onward).pipe(socket);
    for (const end of [socket, onward])
      end.on('error', () => undefined).on('close', () => [socket, onward].map((it) => it.destroy()));
  });

  beforeAll(async () => {
    const relayPort = await freePort();
    await once(relay.listen({ port: relayPort, host: '127.0.0.1', backlog: 4_096 }), 'listening');
    url = await startNginx(children, scratch, relayPort);
  });

  afterAll(() => void relay.close());

  test("passes a bet, and the gateway's own refusal of a large body", async () => {
    const proxied = await apiAt(url, compose.operatorKey);
    const player = await proxied.player();
    expect((await untilAnswered(() => player.bet(undefined, 'key'))).body.status).toBe('settled');
    // The refusal races the rest of the body.
    for (let i = 0; i < 30; i++) {
      expect(await player.bet(' '.repeat(900_000))).toMatchObject({
        status: 413,
        type: expect.stringContaining('problem'),
      });
    }
  });

  test.each(['/metrics', '/metrics?a', '/%6detrics', '//metrics', '/metrics#a'])('refuses %s', async (path) => {
    expect(await statusOf(url, path)).toBe(404);
  });

  test('keeps its connection to the gateway', async () => {
    const [agent, before] = [new Agent({ keepAlive: true }), connections];
    for (let i = 0; i < 20; i++) expect(await statusOf(url, '/health/live', { agent })).toBe(200);
    agent.destroy();
    expect(connections - before).toBeLessThanOrEqual(1);
  });

  test('gives each caller an allowance of its own, and none the means to pose as another', async () => {
    expect(new Set(await times(60, (i) => statusOf(url, '/v1/onchain/deployments', { from: caller(i) })))).toEqual(
      new Set([200]),
    );
    expect(await posing(url)).toContain(429);
  });

  test('holds 1,500 live listeners, unbuffered, and serves on', async () => {
    const listeners = [];
    try {
      for (let opened = 0; opened < 1_500; opened += 100) {
        await times(100, async (i) => {
          const listener = await open(url, '/v1/tables/crash/feed', { from: caller(opened + i) });
          listeners.push(listener.on('error', () => undefined));
          await once(listener, 'data');
        });
      }
      expect(await statusOf(url, '/health/live')).toBe(200);
      expect(
        listeners.filter(({ statusCode, complete, destroyed }) => statusCode === 200 && !complete && !destroyed),
      ).toHaveLength(1_500);
    } finally {
      for (const listener of listeners) listener.destroy();
    }
  });
});
