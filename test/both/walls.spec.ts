/** Every route, called with one brand's keys and tokens and aimed at the others' data. */
import { CasinoWallet } from '@croupier/casino-wallet';
import { randomUUID } from 'node:crypto';
import { DICE, Player } from '../support/api.js';
import { useSystem } from '../support/system.js';
import { crash, ended, tableHost } from '../support/table-host.js';
import { eventually } from '../support/wait.js';

const system = useSystem({
  env: { CROUPIER_TABLE_BETTING_MS: '6000', CROUPIER_TABLE_PAUSE_MS: '0', CROUPIER_CHECKPOINT_MS: '100' },
});

const USD = { amount: '1', currency: 'USD' };
const LIMIT = { kind: 'stake', period: 'day', currency: 'USD', amount: '0.01' };
const GRANT = { ...USD, games: ['dice'], rounds: 5, expiresAt: '2999-01-01T00:00:00Z' };
const day = () => new Date().toISOString().slice(0, 10);

/** It is the same for everyone, and has nothing of any player's. */
const PUBLIC = { paths: (route) => (route.includes('{') ? [] : [route]), isPublic: true };
/** No brand's key or token gets in. */
const DEPLOYMENT = { paths: (route) => [route.replace(/\{\w+\}/, '1')], body: {}, isClosed: true };
/** The path names the victim's thing, which must seem not to exist. */
const byId = (ids, body = undefined) => ({
  paths: (route, victim) => ids(victim).map((id) => route.replace(/\{\w+\}/, id)),
  body,
  isHidden: true,
});
/** The path names the victim's player, and so one of the caller's own with the same id. */
const byPlayer = (body = undefined) => ({ paths: (route) => [route.replace('{id}', 'ann')], body });
/** It reaches only the caller's own, with each of these queries. */
const listing = (queries: (victim) => string[] = () => ['']) => ({
  paths: (route, victim) => queries(victim).map((query) => `${route}?${query}`),
});
const own = (body) => ({ paths: (route) => [route.replace('{id}', 'dice')], body });

const rounds = (victim) => victim.rounds.map(({ id }) => id);
const feed = listing(() => ['limit=200', 'playerId=ann', 'order=newest&limit=200']);

/** A new route fails the first test until it is given a line here. */
const ROUTES = {
  'GET /health/live': PUBLIC,
  'GET /health/ready': PUBLIC,
  'GET /metrics': { paths: () => [], isPublic: true },
  'GET /v1/onchain/deployments': PUBLIC,
  'GET /v1/games': PUBLIC,
  'GET /v1/brands/{id}/look': PUBLIC,
  'GET /v1/audit/checkpoint': PUBLIC,
  'GET /v1/audit/key': PUBLIC,
  'GET /v1/audit/proofs/inclusion': PUBLIC,
  'GET /v1/audit/proofs/consistency': PUBLIC,
  'GET /v1/tables/{game}': { ...PUBLIC, paths: () => ['/v1/tables/crash'] },
  'GET /v1/tables/{game}/rounds': { ...PUBLIC, paths: () => ['/v1/tables/crash/rounds'] },
  'GET /v1/tables/{game}/rounds/{number}': { ...PUBLIC, paths: () => ['/v1/tables/crash/rounds/1'] },
  'GET /v1/tables/{game}/chains': { ...PUBLIC, paths: () => ['/v1/tables/crash/chains'] },
  'GET /v1/tables/{game}/feed': PUBLIC,
  'POST /v1/launches/redemptions': { ...PUBLIC, body: { code: 'none' } },

  'POST /v1/brands': DEPLOYMENT,
  'POST /v1/brands/{id}': { ...byId(({ id }) => [id], { replaceKeys: true }), isHidden: false, isClosed: true },
  'POST /v1/rates': DEPLOYMENT,
  'GET /v1/seeds/retirements': DEPLOYMENT,
  'POST /v1/seeds/retirements': DEPLOYMENT,
  'GET /v1/audit/export': DEPLOYMENT,
  'GET /v1/audit/range': DEPLOYMENT,
  'GET /v1/audit/summary': DEPLOYMENT,
  'GET /v1/audit/findings': DEPLOYMENT,
  'GET /v1/shards': DEPLOYMENT,
  'POST /v1/shards': DEPLOYMENT,
  'POST /v1/shards/{number}': DEPLOYMENT,
  'GET /v1/parked': DEPLOYMENT,
  'POST /v1/parked/{digest}/retries': DEPLOYMENT,

  'GET /v1/brands/{id}': byId(({ id }) => [id]),
  'GET /v1/rounds/{id}': byId(rounds),
  'GET /v1/rounds/{id}/events': byId(rounds),
  'GET /v1/rounds/{id}/receipt': byId(rounds),
  'POST /v1/rounds/{id}/links': byId(rounds, {}),
  'POST /v1/rounds/{id}/actions': byId(rounds, { step: 1, type: 'cashout' }),
  'GET /v1/seeds/{hash}': byId(({ seeds }) => [seeds.serverSeedHash]),
  'POST /v1/free-rounds/{id}/cancellations': byId(({ grant }) => [grant.id], {}),
  'POST /v1/wallet-calls/{id}/retries': byId(({ calls }) => calls.map(({ id }) => id), {}),

  'GET /v1/me': listing(),
  'GET /v1/brands': listing(),
  'GET /v1/rates': listing(),
  'GET /v1/controls': listing(),
  'GET /v1/balances': listing(),
  'GET /v1/limits': listing(),
  'GET /v1/seeds': listing(),
  'GET /v1/free-rounds': listing(),
  'GET /v1/wallet-calls': listing(),
  'GET /v1/wallet-calls/health': listing(),
  'GET /v1/rounds': listing(() => ['limit=200', 'playerId=ann', 'status=open', 'game=crash']),
  'GET /v1/settlements': feed,
  'GET /v1/ledger': feed,
  'GET /v1/controls/changes': feed,
  'GET /v1/transfers': listing(() => ['reference=first%20funds', 'reference=first%20funds&playerId=ann']),
  'GET /v1/wallet-transactions': listing(() => [`day=${day()}`, `day=${day()}&format=csv`]),
  'GET /v1/search': listing((victim) => ['q=ann', 'q=first%20funds', ...victim.ids.map((id) => `q=${id.slice(0, 8)}`)]),
  'GET /v1/reports/activity': listing(() => ['', 'by=player', 'by=brand', 'by=game', 'by=brand&format=csv']),
  'GET /v1/reports/trial-balance': listing(() => ['', 'by=player', 'by=player&format=csv']),
  'GET /v1/reports/players': listing(),
  'GET /v1/reports/largest-wins': listing(),
  'GET /v1/players/{id}/balances': byPlayer(),
  'GET /v1/players/{id}/limits': byPlayer(),
  'GET /v1/players/{id}/free-rounds': byPlayer(),
  'GET /v1/players/{id}/statement': { paths: () => ['/v1/players/ann/statement?from=2020-01-01&to=2999-01-01'] },

  // From here on the caller changes its own brand, and last of all shuts it.
  'POST /v1/sessions': own({ playerId: 'ann' }),
  'POST /v1/launches': own({ playerId: 'ann', game: 'dice', currency: 'USD' }),
  'POST /v1/launches/demo': own({ game: 'dice' }),
  'POST /v1/rounds': own(({ grant }) => ({ ...DICE, freeRoundsId: grant.id })),
  'POST /v1/seeds/rotations': own(({ seeds }) => ({
    clientSeed: 'mine',
    nextServerSeedHash: seeds.nextServerSeedHash,
  })),
  'POST /v1/players/{id}/deposits': byPlayer(USD),
  'POST /v1/players/{id}/withdrawals': byPlayer(USD),
  'POST /v1/players/{id}/adjustments': byPlayer({ ...USD, direction: 'debit', actor: 'a', reason: 'b' }),
  'POST /v1/players/{id}/free-rounds': byPlayer(GRANT),
  'POST /v1/players/{id}/limits': byPlayer(LIMIT),
  'POST /v1/limits': own(LIMIT),
  'POST /v1/games/{id}/limits': own({ currency: 'USD', maxStake: '0.01' }),
  'POST /v1/pace': own({ minRoundMs: 3_600_000 }),
  'POST /v1/suspensions': own({ suspended: true }),
  'POST /v1/players/{id}/exclusions': byPlayer({ until: null }),
  'POST /v1/exclusions': own({ until: null }),
  'POST /v1/players/{id}/revocations': byPlayer({}),
};

let casino, intruder, credentials, victims;

/** Each brand has a player called ann. Only the victims' play in euros, so no sum can hide them. */
async function furnish({ id, api }, hasWallet = false) {
  const ask = async (path, body = undefined) => (await api.call(`/v1/${path}`, { body })).body;
  const session = (currency) => ask('sessions', { playerId: 'ann', currency });
  const [ann, inEuros] = [
    new Player(api, 'ann', (await session('USD')).token),
    new Player(api, 'ann', (await session('EUR')).token),
  ];
  const transfers = hasWallet
    ? []
    : [(await ann.deposit('100', 'EUR', 'first funds')).body, (await ann.deposit('100')).body];
  const grant = await ask('players/ann/free-rounds', GRANT);
  const changes = [
    await ask('players/ann/limits', { ...LIMIT, kind: 'deposit', currency: 'EUR', amount: '7777' }),
    await ask('games/keno/limits', { currency: 'EUR', maxStake: '77' }),
  ];
  const played = [await ann.survivedOnce()];
  // A win that the wallet refuses stays in the list of calls.
  casino.setFaults({ refuseWins: hasWallet });
  const likely = { ...DICE, currency: 'EUR', params: { target: '2.00', condition: 'above' } };
  do played.push((await inEuros.bet(likely)).body);
  while (played.at(-1).payout === '0.000000');
  const calls = hasWallet
    ? await eventually(async () => {
        const { items } = await ask('wallet-calls');
        expect(items).not.toEqual([]);
        return items;
      })
    : [];
  const seeds = (await ann.get('seeds')).body;
  const ids = [...played, ...transfers, grant, ...calls]
    .map((each) => each.id)
    .concat(changes.map(({ changeId }) => changeId));
  return { id, api, ann, grant, calls, seeds, ids, rounds: played };
}

beforeAll(async () => {
  casino = await CasinoWallet.start();
  for (const currency of ['USD', 'EUR']) casino.setBalance('ann', currency, '100');
  intruder = await system.api.brand({ id: 'intruder', currencies: ['USD'] });
  intruder.ann = await intruder.api.player('100', 'ann');
  const { key } = (await system.api.call('/v1/brands/default', { body: { replaceKeys: true } })).body;
  victims = [
    await furnish({ id: 'default', api: system.api.as(key) }),
    await furnish(await system.api.brand({ id: 'victim-ledger' })),
    await furnish(await system.api.brand({ id: 'victim-wallet', wallet: casino.settings }), true),
  ];
  await tableHost(system).deal(Array(2).fill([1, 1.1]));
  const seated = [intruder, ...victims.slice(0, 2)];
  const bets = await Promise.all(
    seated.map(async ({ ann }) => ended(ann, (await ann.bet(crash({ target: '2' }))).body)),
  );
  expect(bets.map(({ status }) => status)).toEqual(Array(3).fill('settled'));
  intruder.seat = bets[0];
  seated.slice(1).forEach((victim, i) => (victim.rounds.push(bets[i + 1]), victim.ids.push(bets[i + 1].id)));

  credentials = {
    key: [intruder.key],
    supportKey: [intruder.supportKey],
    auditorKey: [intruder.auditorKey],
    "the deployment's key, narrowed": [system.api.operatorKey, 'intruder'],
    token: [intruder.ann.token],
    "a guest's token": [(await intruder.api.launched('launches/demo', { game: 'dice' })).token],
    "a link's token": [(await intruder.api.launched(`rounds/${intruder.seat.id}/links`)).token],
  };
}, 180_000);
afterAll(() => casino.close());

function send(path, [token, brand = undefined], body = undefined) {
  const narrowed = brand ? `${path}${path.includes('?') ? '&' : '?'}brand=${brand}` : path;
  return system.api.call(narrowed.replace('?&', '?'), { token, body });
}

const tracesIn = (text) =>
  [
    ...['"default"', 'default,', 'victim-', '"EUR"', ',EUR,', '/EUR'],
    ...victims.flatMap(({ ids, seeds }) => [...ids, seeds.serverSeedHash, seeds.nextServerSeedHash]),
  ].filter((trace) => text.includes(trace));

/** All that a victim's own key shows of it, but for cursors, which count the events of all brands. */
function stateOf({ id, api, rounds: played }) {
  const paths = [
    `brands/${id}`,
    'controls',
    'controls/changes',
    'ledger',
    'rounds',
    'players/ann/free-rounds',
    `seeds/${played[0].serverSeedHash}`,
  ];
  return Promise.all(paths.map(async (path) => ({ ...(await api.call(`/v1/${path}`)).body, next: null })));
}

test('every route of the OpenAPI document is in the walk, and those that it calls public are the open ones', () => {
  const documented = Object.entries(system.api.contract.openApi.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { security }]) => [`${method.toUpperCase()} ${path}`, !security]),
  );
  expect(Object.fromEntries(documented)).toEqual(
    Object.fromEntries(Object.entries(ROUTES).map(([name, { isPublic = false }]) => [name, isPublic])),
  );
});

test("the walk would see a leak: the deployment's key gets the victims' data from the same reads", async () => {
  const blind = [];
  for (const [name, { paths, isPublic, isClosed }] of Object.entries(ROUTES)) {
    if (isPublic || isClosed || !name.startsWith('GET')) continue;
    const all = new Set(victims.flatMap((victim) => paths(name.slice(4), victim)));
    const answers = await Promise.all([...all].map((path) => send(path, [system.api.operatorKey])));
    expect([name, answers.filter(({ status }) => status !== 200 && status !== 403)]).toEqual([name, []]);
    if (answers.every(({ text }) => tracesIn(text).length === 0)) blind.push(name.slice(8));
  }
  // A player's own reads, and those that have no brand's data or only a count.
  expect(blind).toEqual(['me', 'rates', 'balances', 'limits', 'seeds', 'free-rounds', 'reports/players']);
});

test("no route shows or changes another brand's data", async () => {
  const [before, sent] = [await Promise.all(victims.map(stateOf)), new Set()];
  for (const [name, { paths, body: bodyFor, isPublic, isClosed, isHidden }] of Object.entries(ROUTES)) {
    const [method, route] = name.split(' ');
    for (const victim of victims) {
      const body = method === 'GET' ? undefined : typeof bodyFor === 'function' ? bodyFor(victim) : bodyFor;
      for (const path of paths(route, victim)) {
        const request = JSON.stringify([method, path, body]);
        if (sent.has(request)) continue;
        sent.add(request);
        const tries = Object.entries(credentials).map(async ([who, credential]) => {
          const { status, text } = await send(path, credential, body);
          const what = `${method} ${path} with ${who}`;
          expect([what, status < 500, tracesIn(text.replaceAll('"default":', ''))]).toEqual([what, true, []]);
          if (isClosed) expect([what, status]).toEqual([what, 403]);
          if (isHidden) {
            const unknown = route.replace(
              /\{\w+\}/,
              route.includes('brands') ? 'none' : route.includes('hash') ? '0'.repeat(64) : randomUUID(),
            );
            expect([what, status, text]).toEqual([
              what,
              status === 403 ? 403 : 404,
              (await send(unknown, credential, body)).text,
            ]);
          }
          if (isPublic || credential.length > 1) return;
          const posing = await send(path, [credential[0], victim.id], body);
          expect([what, posing.status]).toEqual([what, [401, 403].includes(posing.status) ? posing.status : 404]);
        });
        await Promise.all(tries);
      }
    }
  }
  expect(await Promise.all(victims.map(stateOf))).toEqual(before);
  for (const { ann } of victims) expect((await ann.bet()).status).toBe(201);
}, 300_000);

test('a bet at a table that the brands shared shows nothing of the other seats, and a count has only its own players', async () => {
  for (const part of ['', '/events', '/receipt']) {
    const { status, text } = await send(`/v1/rounds/${intruder.seat.id}${part}`, credentials.key);
    expect([part, status, tracesIn(text)]).toEqual([part, 200, []]);
  }
  const { items } = (await send('/v1/reports/players', credentials.key)).body;
  expect(items.map(({ players }) => players)).toEqual([1]);
});

test("a player's id cannot be made to spell another brand's player", async () => {
  const playerId = 'victim-ledger\u001fann';
  for (const credential of [[victims[0].api.operatorKey], [system.api.operatorKey]]) {
    const answers = [
      await send('/v1/sessions', credential, { playerId }),
      await send(`/v1/players/${encodeURIComponent(playerId)}/balances`, credential),
      await send(`/v1/settlements?playerId=${encodeURIComponent(playerId)}`, credential),
    ];
    expect(answers.map(({ status }) => status)).toEqual([400, 400, 400]);
  }
});
