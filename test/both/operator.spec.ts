import { unitsOf } from '@croupier/money';
import { parse } from 'csv-parse/sync';
import { randomUUID } from 'node:crypto';
import { DICE, mines, net, usd } from '../support/api.js';
import { handOffering, standPat } from '../support/blackjack.js';
import { readAllTopics } from '../support/kafka.js';
import { onCluster, useSystem } from '../support/system.js';
import { eventually, sleep, times } from '../support/wait.js';

const system = useSystem();

const operator = (path, body = undefined, key = undefined) => system.api.call(`/v1/${path}`, { body, key });
const codesOf = (answers) => answers.map(({ status, body }) => body.code ?? status).sort();
const limit = (kind, amount) => ({ kind, period: 'month', currency: 'USD', amount });

describe('controls', () => {
  test.each([
    ['stake', (player) => player.bet()],
    ['loss', (player) => player.bet({ ...DICE, game: 'limbo', params: { target: '1000000' } })],
    ['deposit', (player) => player.deposit('1')],
  ])('40 requests at once cannot pass a %s limit', async (kind, send) => {
    const player = await system.api.player('');
    await operator(`players/${player.id}/adjustments`, {
      direction: 'credit',
      amount: '100',
      currency: 'USD',
      actor: 'a',
      reason: 'b',
    });
    await operator(`players/${player.id}/limits`, limit(kind, '9'));
    await player.post('limits', limit(kind, '7'));
    expect(codesOf(await times(40, () => send(player)))).toEqual([
      ...Array(7).fill(201),
      ...Array(33).fill('limit_reached'),
    ]);

    const { body: change } = await player.post('limits', limit(kind, null));
    expect(Date.parse(change.effectiveAt) - Date.parse(change.changedAt)).toBe(24 * 3_600_000);
    expect((await send(player)).body.code).toBe('limit_reached');
    expect((await player.get('limits')).body.limits).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ setBy: 'operator', remaining: '2.000000', pending: null }),
        expect.objectContaining({
          setBy: 'player',
          remaining: '0.000000',
          pending: { amount: null, effectiveAt: change.effectiveAt },
        }),
      ]),
    );
  });

  test("a limit binds its player in every currency, at the operator's rates", async () => {
    const player = await system.api.player();
    await player.deposit('1', 'ETH');
    await player.post('limits', limit('stake', '5'));
    const bet = async (amount) => (await player.bet({ ...DICE, amount, currency: 'ETH' })).body;
    expect(await bet('0.000001')).toMatchObject({ code: 'limit_reached', field: 'currency' });
    expect((await operator('rates')).body).toEqual({ base: null, rates: {} });

    const rates = { base: 'GBP', rates: { ETH: '1600' }, actor: 'treasury' };
    const { status, body: change } = await operator('rates', rates, 'noon');
    expect([status, change]).toMatchObject([201, { base: 'GBP', rates: rates.rates, by: { actor: 'treasury' } }]);
    await operator('rates', { base: 'GBP', rates: { USD: '0.8' } });
    expect((await operator('rates', rates, 'noon')).body).toEqual(change);
    expect((await operator('rates', { ...rates, rates: { ETH: '1' } }, 'noon')).status).toBe(422);
    expect((await operator('pace', { minRoundMs: 0 }, 'noon')).status).toBe(422);
    expect((await operator('rates')).body).toEqual({ base: 'GBP', rates: { ETH: '1600', USD: '0.8' } });

    expect(await bet('0.002500000000000001')).toMatchObject({ code: 'limit_reached', field: 'amount' });
    expect(await bet('0.002')).toMatchObject({ status: 'settled' });
    expect((await player.get('limits')).body.limits).toMatchObject([{ remaining: '1.000000' }]);
    expect(codesOf(await times(5, () => player.bet()))).toEqual([201, ...Array(4).fill('limit_reached')]);

    await operator('rates', { base: 'USD', rates: { BTC: '60000' } });
    expect((await operator('rates')).body).toEqual({ base: 'USD', rates: { BTC: '60000' } });
  });

  test.each([
    ['rates', {}],
    ['rates.USD', { USD: '1' }],
    ['rates.EUT', { EUT: '1' }],
    ['rates.EUR', { EUR: '0' }],
    ['rates.EUR', { EUR: 1.08 }],
  ])('rates are refused for %s', async (field, rates) => {
    expect((await operator('rates', { base: 'USD', rates })).body).toMatchObject({ code: 'invalid_request', field });
  });

  test('self-exclusion stops bets at once, lets the open round finish, and never blocks a withdrawal', async () => {
    const player = await system.api.player();
    const open = await player.survivedOnce();
    expect((await player.post('exclusions', { until: null })).status).toBe(201);
    const shorter = operator(`players/${player.id}/exclusions`, { until: '2999-01-01T00:00:00Z' });
    expect(codesOf([await player.bet(), await player.deposit('1'), await shorter])).toEqual(
      Array(3).fill('self_excluded'),
    );
    expect((await player.withdraw((await player.finish(open)).balance)).body.balance).toBe('0.000000');
  });

  test('a switch for a player, a game or everything stops new bets, and lets open rounds finish', async () => {
    const [player, other] = [await system.api.player('1000'), await system.api.player()];
    for (const [scope, stopsOther, stopsDice] of [
      [{ playerId: player.id }, false, true],
      [{ game: 'blackjack' }, true, false],
      [{}, true, true],
    ] as const) {
      const hand = await handOffering(player, 'double');
      await operator('suspensions', { ...scope, suspended: true });
      const blackjack = { ...DICE, game: 'blackjack', params: {} };
      expect((await player.act(hand, { type: 'double' })).body).toMatchObject({
        status: 'settled',
        totalStake: '2.000000',
      });
      const answers = [await player.bet(blackjack), await other.bet(blackjack), await player.bet()];
      expect(answers.map(({ body }) => body.code === 'suspended')).toEqual([true, stopsOther, stopsDice]);
      if (!stopsOther) await standPat(other, answers[1].body);
      await operator('suspensions', { ...scope, suspended: false });
    }
    expect((await player.bet()).status).toBe(201);
  });

  test("a game's own limits are enforced, listed and stamped on its rounds", async () => {
    const player = await system.api.player();
    const set = (limits) => operator('games/mines/limits', { currency: 'USD', ...limits });
    expect((await set({ maxStake: '20000' })).body).toMatchObject({ status: 400, field: 'maxStake' });
    expect((await set({ minStake: '3', maxPayout: '2' })).body).toMatchObject({ status: 400, field: 'minStake' });
    await set({ minStake: '2', maxStake: '3', maxPayout: '3.5' });
    const bet = (amount) => player.bet(mines({ mines: 1 }, amount));
    expect(codesOf([await bet('1.99'), await bet('3.01'), await player.bet()])).toEqual([
      201,
      'stake_out_of_range',
      'stake_out_of_range',
    ]);
    expect((await bet('3')).body.maxPayout).toBe('3.500000');
    const { limits } = (await operator('games')).body.items.find(({ id }) => id === 'mines');
    expect(limits[0]).toEqual({ currency: 'USD', minStake: '2.000000', maxStake: '3.000000', maxPayout: '3.500000' });
    await set({});
  });

  test('of bets sent together, only one keeps the least time between rounds', async () => {
    const player = await system.api.player();
    await operator('pace', { minRoundMs: 600_000 });
    expect(codesOf(await times(10, () => player.bet()))).toEqual([201, ...Array(9).fill('too_soon')]);
    await operator('pace', { minRoundMs: 0 });
    expect((await player.bet()).status).toBe(201);
  });

  test('a change is one event, with who, when, and the old and new value', async () => {
    const playerId = randomUUID();
    const send = (suspended, key) =>
      operator('suspensions', { playerId, suspended, actor: 'risk desk', reason: 'a review' }, key);
    const answers = [await send(true, 'on'), await send(false, 'off')];
    expect([await send(true, 'on'), (await send(false, 'on')).status]).toEqual([answers[0], 422]);
    const by = { role: 'operator', keyId: expect.stringMatching(/^[0-9a-f]{8}$/), actor: 'risk desk' };
    expect(answers[1].body).toMatchObject({ control: 'suspended', old: true, new: false, by, reason: 'a review' });
    expect((await operator(`controls/changes?playerId=${playerId}`)).body.items).toEqual(
      answers.map(({ body }) => body),
    );
    expect((await operator('controls')).body.items).toContainEqual({ control: 'minRoundMs', value: 0 });
  });
});

describe('finance', () => {
  const IDS = ['=1+1', '<b>x</b>', '007'];
  const today = () => new Date().toISOString().slice(0, 10);
  const inEuros = ({ items }) => items.filter(({ currency }) => currency === 'EUR');
  const euros = (units) => `${units < 0n ? '-' : ''}${(Math.abs(Number(units)) / 1e6).toFixed(6)}`;
  let rounds, midway;

  beforeAll(async () => {
    const players = await Promise.all(IDS.map((id) => system.api.player('', id)));
    for (const player of players) await player.deposit('50', 'EUR', 'order 7');
    await sleep(5);
    midway = new Date().toISOString();
    const bet = (player, terms) => player.bet({ ...terms, currency: 'EUR' }).then(({ body }) => body);
    rounds = await times(30, (i) => bet(players[i % 3], DICE));
    await bet(players[0], mines({ mines: 1 }, '4'));
    await players[1].withdraw('5', 'EUR');
    await players[2].withdraw('500', 'EUR', 'order 8');
    const adjustment = { direction: 'debit', amount: '2', currency: 'EUR', actor: 'finance', reason: 'paid twice' };
    await times(3, () => operator(`players/${encodeURIComponent(IDS[0])}/adjustments`, adjustment, 'fix 1'));
  });

  test('the reports and the trial balance agree with the rounds, before and after the ledger is summed by day', async () => {
    const won = net(rounds);
    const figures = {
      currency: 'EUR',
      rounds: 30,
      turnover: '30.000000',
      payouts: euros(usd(30) + won),
      revenue: euros(-won),
      voids: 0,
      rounding: '0.000000',
    };
    const money = {
      deposits: '150.000000',
      withdrawals: '5.000000',
      adjustments: '-2.000000',
      playerLiability: euros(usd(143) + won),
    };
    const none = {
      ...{ brand: null, playerId: null, freeRounds: 0, freeStakes: '0.000000', freePayouts: '0.000000' },
      ...{ walletDebits: '0.000000', walletCredits: '0.000000' },
    };
    const books = {
      cashier: '-145.000000',
      available: euros(usd(139) + won),
      inPlay: '4.000000',
      house: euros(usd(2) - won),
      total: '0.000000',
    };
    for (const waitMs of [0, 2_500]) {
      await sleep(waitMs);
      expect(inEuros((await operator('reports/activity?period=month')).body)).toEqual([
        { ...figures, ...money, ...none, period: today().slice(0, 7), game: null, openStakes: '4.000000' },
      ]);
      expect((await operator('reports/activity?by=game&currency=EUR')).body.items).toMatchObject([
        { ...figures, game: 'dice', openStakes: '0.000000', deposits: null },
        { game: 'mines', rounds: 0, openStakes: '4.000000' },
      ]);
      expect(inEuros((await operator('reports/trial-balance')).body)).toMatchObject([books]);
      expect(inEuros((await operator(`reports/trial-balance?asOf=${midway}`)).body)).toMatchObject([
        { cashier: '-150.000000', available: '150.000000', house: '0.000000' },
      ]);
    }
    expect((await operator(`reports/activity?to=${today()}&currency=EUR`)).body.items).toEqual([]);
  });

  test('CSV has the same figures, and a player id stays text', async () => {
    const csvOf = async (path) => parse((await operator(`${path}&format=csv`)).text, { columns: true });
    const [row] = (await operator('reports/activity?currency=EUR')).body.items;
    expect(await csvOf('reports/activity?currency=EUR')).toEqual([
      Object.fromEntries(Object.entries(row).map(([name, value]) => [name, `${value ?? ''}`])),
    ]);
    const byPlayer = inEuros({ items: await csvOf('reports/trial-balance?by=player') });
    expect(byPlayer.map(({ playerId }) => playerId)).toEqual(["'007", '<b>x</b>', "'=1+1"]);
    expect(byPlayer.reduce((sum, { available }) => sum + unitsOf(available), 0n)).toBe(usd(139) + net(rounds));
  });

  test('a transfer is found by its reference, and a correction has its actor and reason', async () => {
    const find = async (query) => (await operator(`transfers?${query}`)).body.items;
    expect((await find('reference=order%207')).map(({ playerId }) => playerId)).toEqual(IDS);
    expect(await find('reference=order%208&playerId=007')).toMatchObject([
      { status: 'refused', problem: { code: 'insufficient_funds' } },
    ]);
    expect(await find('reference=fix%201')).toMatchObject([
      { status: 'made', direction: 'debit', by: { actor: 'finance' }, reason: 'paid twice' },
    ]);
  });

  test("an account's ledger has no gap, and its changes add up to each balance", async () => {
    const feed = async (name) => (await operator(`${name}?playerId=${encodeURIComponent(IDS[0])}`)).body.items;
    const [entries, settlements] = [await feed('ledger'), await feed('settlements')];
    expect(entries.map(({ sequence }) => sequence)).toEqual(Array.from({ length: 23 }, (_, i) => i + 1));
    let available = 0n;
    for (const { changes, balance } of entries)
      expect((available += unitsOf(changes.available))).toBe(unitsOf(balance));
    expect(entries.filter(({ kind }) => kind === 'settlement').map(({ id }) => id)).toEqual(
      settlements.map(({ id }) => id),
    );
    if (!onCluster) return;
    await eventually(async () => {
      const messages = (await readAllTopics(system.manifest.brokers)).filter(({ key }) => key === IDS[0]);
      const on = (name) =>
        messages.filter(({ topic }) => topic === `croupier.${name}.v1`).map(({ value }) => JSON.parse(value));
      expect([on('ledger'), on('settlements')]).toEqual([entries, settlements]);
    });
  });
});

const ALL = ['anyone', 'player', 'operator', 'support', 'auditor'];
const ALLOWED = {
  [ALL.join(' ')]: `GET games, GET onchain/deployments, GET audit/checkpoint, GET audit/key, GET audit/proofs/inclusion,
    GET audit/proofs/consistency, GET tables/{game}, GET tables/{game}/rounds, GET tables/{game}/rounds/{number}, GET tables/{game}/chains, GET tables/{game}/feed,
    GET brands/{id}/look, POST launches/redemptions`,
  player:
    'GET balances, GET seeds, POST seeds/rotations, POST rounds, POST rounds/{id}/actions, GET limits, POST limits, POST exclusions, GET free-rounds',
  operator: `POST sessions, POST players/{id}/deposits, POST players/{id}/withdrawals, POST players/{id}/adjustments,
    POST players/{id}/limits, POST players/{id}/exclusions, POST players/{id}/revocations, POST suspensions,
    POST games/{id}/limits, POST pace, POST rates, POST seeds/retirements, POST brands, POST brands/{id},
    POST launches, POST launches/demo, POST players/{id}/free-rounds, POST free-rounds/{id}/cancellations,
    POST wallet-calls/{id}/retries, POST shards, POST shards/{number}, POST parked/{digest}/retries`,
  'operator support':
    'GET players/{id}/balances, GET players/{id}/limits, GET players/{id}/free-rounds, POST rounds/{id}/links',
  'player operator support': 'GET rounds, GET rounds/{id}, GET rounds/{id}/events, GET seeds/{hash}',
  'player operator support auditor': 'GET rounds/{id}/receipt, GET me',
  'operator support auditor': `GET settlements, GET ledger, GET transfers, GET reports/activity, GET reports/trial-balance, GET rates,
    GET controls, GET controls/changes, GET brands, GET brands/{id}, GET wallet-calls, GET wallet-calls/health, GET shards,
    GET parked, GET wallet-transactions, GET reports/players, GET reports/largest-wins, GET players/{id}/statement, GET search`,
  'operator auditor': 'GET audit/export, GET audit/range, GET audit/summary, GET audit/findings, GET seeds/retirements',
};

test('every route lets in its roles, and no other', async () => {
  const { keys } = system;
  const player = await system.api.player();
  const tokens = [null, player.token, keys.CROUPIER_OPERATOR_KEY, keys.CROUPIER_SUPPORT_KEY, keys.CROUPIER_AUDITOR_KEY];
  const found = {};
  for (const [path, methods] of Object.entries((await system.api.call('/docs/openapi.json')).body.paths)) {
    for (const method of path.startsWith('/v1/') ? Object.keys(methods) : []) {
      // No route takes this body, so one that lets the caller in changes nothing.
      const body = method === 'post' ? { unknown: true } : undefined;
      const answers = await Promise.all(
        tokens.map((token) => system.api.call(path.replace(/\{\w+\}/, 'x'), { token, body })),
      );
      expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
      const admitted = ALL.filter((_, i) => answers[i].status !== (i === 0 ? 401 : 403));
      found[`${method.toUpperCase()} ${path.slice(4)}`] = admitted.join(' ');
    }
  }
  const expected = Object.entries(ALLOWED).flatMap(([roles, routes]) =>
    routes.split(/,\s+/).map((route) => [route, roles]),
  );
  expect(found).toEqual(Object.fromEntries(expected));
});

test('after all of that, the tables follow from the events', async () => {
  expect(await system.onStore('reconcile')).toMatchObject({ ok: true, differences: [] });
});
