/** The routes under /providers/BRAND, and the wallet calls that follow from them, with a casino in each protocol. */
import { pythonWith } from '@croupier/cluster';
import { parseAmount, unitsOf } from '@croupier/money';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { DICE, mines, net, usd } from '../support/api.js';
import { useCasinos } from '../support/casino.js';
import { croupier } from '../support/cli.js';
import { createBrand, openLaunch } from '../support/operator.js';
import { needing } from '../support/programs.js';
import { useSystem } from '../support/system.js';
import { eventually, times } from '../support/wait.js';

const RATE_LIMIT = 200;
const system = useSystem({ env: { CROUPIER_RATE_LIMIT: String(RATE_LIMIT) } });
const startCasino = useCasinos();

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();
const LIKELY_WIN = { ...DICE, params: { target: '10.00', condition: 'above' } };

/** A brand, its casino's wallet, and a way to call its provider routes as that casino. */
async function operatorOf(id, protocol, operator: object, wallet = {}) {
  const casino = await startCasino({ protocol, decimals: 5, openingBalance: '100' });
  const offer = { games: ['dice', 'mines', 'blackjack'], currencies: ['USD', 'EUR'] };
  const brand = await createBrand(system.api, { id, ...offer, wallet: { ...casino.settings, ...wallet } });
  const base = brand.providerUrl + (protocol === 'softswiss' ? '/api/v1/softswiss' : '');
  const send = async (path, body, headers = casino.headersFor(body), url = base) => {
    const response = await fetch(url + path, { method: 'POST', headers, body });
    return { status: response.status, body: await response.json() };
  };
  const call = (path, fields = {}) => send(path, JSON.stringify({ ...operator, ...fields }));
  return { casino, brand, base, send, call };
}

/** Plays a grant's rounds until one has won. */
async function playFree(player, most) {
  const [grant] = (await player.get('free-rounds')).body.items;
  const rounds = [];
  while (rounds.length < most && !rounds.some(({ payout }) => unitsOf(payout) > 0n))
    rounds.push((await player.bet({ ...LIKELY_WIN, amount: grant.amount, freeRoundsId: grant.id })).body);
  return { grant, rounds, won: rounds.reduce((sum, { payout }) => sum + unitsOf(payout), 0n) };
}

describe('softswiss', () => {
  let casino, brand, base, send, call;
  beforeAll(
    async () => ({ casino, brand, base, send, call } = await operatorOf('soft', 'softswiss', { casino_id: 'soft' })),
  );

  const launchOf = (id, more = {}) => ({ game: 'dice', account: { id, currency: 'USD' }, ...more });
  const launch = async (id, more = {}) =>
    openLaunch(system.api, (await call('/launcher/real', launchOf(id, more))).body.launch_url);
  const issueOf = (id, more = {}) => ({
    ...{ issue_id: `issue-${randomUUID()}`, account: { id, currency: 'USD' }, games: ['dice'] },
    ...{ freespins_quantity: 20, bet_level: 7, valid_until: inDays(7), ...more },
  });
  const error = (api_code, status = 400) => ({
    status,
    body: { code: 'invalid_argument', msg: expect.any(String), meta: { api_code, api_message: expect.any(String) } },
  });
  const DONE = { status: 200, body: {} };

  test("a launch opens its game for its player, and the wallet's calls quote its session", async () => {
    const urls = { return_url: 'https://casino.example/lobby', deposit_url: '' };
    const account = { id: 7, currency: 'USD', email: 'ann@casino.example' };
    const { session, player } = await launch(7, { account, session_id: 's-1', locale: 'es', urls, ip: '192.0.2.1' });
    expect(session).toMatchObject({
      mode: 'real',
      game: 'dice',
      playerId: '7',
      language: 'es',
      returnUrl: urls.return_url,
    });
    const { body: round } = await player.bet();
    await eventually(() => expect(casino.openRounds()).toEqual([]));
    expect(casino.transactions()[0]).toMatchObject({ kind: 'bet', playerId: '7', token: 's-1', roundId: round.id });
    expect(parseAmount(casino.balanceOf('7'), 6)).toBe(usd(100) + net([round]));
  });

  test('a demo is play money, and the wallet hears nothing of it', async () => {
    const before = casino.counts().calls;
    const { body } = await call('/launcher/demo', { game: 'dice', currency: 'USD', locale: 'not a language' });
    const { session, player } = await openLaunch(system.api, body.launch_url);
    expect(session).toMatchObject({ mode: 'demo', currency: 'XXX' });
    expect((await player.bet({ ...DICE, currency: 'XXX' })).body.status).toBe('settled');
    expect(casino.counts().calls).toBe(before);
  });

  test('the signature is of the very bytes, under this brand’s secret', async () => {
    const spaced = JSON.stringify({ casino_id: 'soft', ...launchOf('añn') }, null, 1);
    const signature = casino.headersFor(spaced)['x-request-sign'];
    expect((await send('/launcher/real', spaced)).status).toBe(200);
    const other = await operatorOf('soft-too', 'softswiss', {}, { operatorId: 'soft' });
    const wrong = [other.casino.headersFor(spaced)['x-request-sign'], signature.toUpperCase(), '0'.repeat(64), 'é', ''];
    for (const path of ['/launcher/real', '/launcher/demo', '/bet/levels', '/freespins/issue', '/freespins/cancel']) {
      for (const sign of wrong) expect(await send(path, spaced, { 'x-request-sign': sign })).toEqual(error('403', 403));
      expect(await send(path, spaced, {})).toEqual(error('403', 403));
    }
    const compact = JSON.stringify(JSON.parse(spaced));
    expect(await send('/launcher/real', compact, casino.headersFor(spaced))).toEqual(error('403', 403));
  });

  test('each faulty launch gets its code', async () => {
    for (const [more, code] of [
      [{ casino_id: 'other' }, '404'],
      [{ game: 'keno' }, '405'],
      [{ game: 'beexar:dice' }, '405'],
      [{ account: { id: 'ann', currency: 'BTC' } }, '154'],
      [{ account: { id: 'a\x1fb', currency: 'USD' } }, '400'],
      [{ account: undefined }, '400'],
      [{ urls: { return_url: 'javascript:alert(1)' } }, '400'],
      [{ padding: 'x'.repeat(65_536) }, '400'],
    ] as const)
      expect(await call('/launcher/real', launchOf('ann', more))).toEqual(error(code));
    for (const body of ['', '{', '[]', 'null']) expect(await send('/launcher/real', body)).toEqual(error('400'));
    for (const id of ['nobody', 'default', 'No%20Brand'])
      expect(await send('/launcher/real', '{}', {}, base.replace('/soft/', `/${id}/`))).toEqual(error('404'));
  });

  test("bet levels follow each game's limits, and keep their numbers", async () => {
    const levels = async () => (await call('/bet/levels', { currencies: ['USD', 'NONE'] })).body.bet_levels;
    const [{ games, currencies }, ...others] = await levels();
    expect([games, others, currencies.map(({ currency }) => currency)]).toEqual([['dice', 'mines'], [], ['USD']]);
    const amounts = '0.01 0.02 0.05 0.1 0.2 0.5 1 2 5 10 20 50 100 200 500 1000 2000 5000 10000'.split(' ');
    expect(currencies[0].bet_levels).toEqual(amounts.map((amount, i) => ({ bet_level: i + 1, amount })));

    const limits = { currency: 'USD', minStake: '0.50', maxStake: '1' };
    expect((await system.api.call('/v1/games/mines/limits', { token: brand.key, body: limits })).status).toBeLessThan(
      300,
    );
    const narrowed = [
      { bet_level: 6, amount: '0.5' },
      { bet_level: 7, amount: '1' },
    ];
    expect((await levels())[1]).toEqual({ games: ['mines'], currencies: [{ currency: 'USD', bet_levels: narrowed }] });
    expect(await call('/freespins/issue', issueOf('ann', { games: ['mines'], bet_level: 1 }))).toEqual(error('601'));
  });

  test('free spins are issued once, and their total is paid when they are played out', async () => {
    const issue = issueOf('bea', { freespins_quantity: 1 });
    casino.expectFreeSpins(issue.issue_id, 'bea');
    expect(await times(3, () => call('/freespins/issue', issue))).toEqual([DONE, DONE, DONE]);
    for (const other of [{ bet_level: 1 }, { account: { id: 'cy', currency: 'USD' } }])
      expect(await call('/freespins/issue', { ...issue, ...other })).toEqual(error('610'));

    const { grant, won } = await playFree((await launch('bea')).player, 1);
    expect(grant).toMatchObject({ reference: issue.issue_id, amount: '1.000000', remaining: 1 });
    const moves = () => casino.transactions().filter(({ playerId }) => playerId === 'bea');
    await eventually(() => expect(moves()).toMatchObject([{ kind: 'free-spins', id: issue.issue_id }]));
    expect(parseAmount(casino.balanceOf('bea'), 6)).toBe(usd(100) + won);
    expect(await call('/freespins/cancel', issue)).toEqual(error('620'));
    expect(await call('/freespins/issue', issue)).toEqual(DONE);
  });

  test('a cancelled issue forfeits what it has won', async () => {
    const issue = issueOf('dee');
    casino.expectFreeSpins(issue.issue_id, 'dee');
    await call('/freespins/issue', issue);
    const { player } = await launch('dee');
    expect((await playFree(player, 19)).won).toBeGreaterThan(0n);
    expect([await call('/freespins/cancel', issue), await call('/freespins/cancel', issue)]).toEqual([DONE, DONE]);
    expect((await player.get('free-rounds')).body.items).toMatchObject([{ status: 'cancelled' }]);
    expect(await call('/freespins/issue', issue)).toEqual(error('605'));

    // Anything that was still in our ledger would go out with this win.
    const rounds = [];
    while (!rounds.some(({ payout }) => unitsOf(payout) > 0n)) rounds.push((await player.bet(LIKELY_WIN)).body);
    await eventually(() => expect(casino.openRounds()).toEqual([]));
    expect(parseAmount(casino.balanceOf('dee'), 6)).toBe(usd(100) + net(rounds));
  });

  test('each faulty issue and cancellation gets its code', async () => {
    for (const [more, code] of [
      [{ games: [] }, '602'],
      [{ games: ['keno'] }, '405'],
      [{ games: ['dice', 'blackjack'] }, '608'],
      [{ bet_level: 0 }, '601'],
      [{ bet_level: 20 }, '601'],
      [{ valid_until: 'tomorrow' }, '603'],
      [{ valid_until: inDays(-1) }, '603'],
      [{ valid_until: inDays(33) }, '603'],
      [{ freespins_quantity: 10_001 }, '400'],
      [{ account: { id: 'eve', currency: 'BTC' } }, '154'],
    ] as const)
      expect([more, await call('/freespins/issue', issueOf('eve', more))]).toEqual([more, error(code)]);
    expect(await call('/freespins/cancel', { issue_id: 'never' })).toEqual(error('610'));

    const { issue, answer } = await eventually(async () => {
      const issue = issueOf('eve', { valid_until: new Date(Date.now() + 1_500).toISOString() });
      const answer = await call('/freespins/issue', issue);
      expect(answer).toEqual(DONE);
      return { issue, answer };
    });
    const { player } = await launch('eve');
    await eventually(async () => expect((await player.get('free-rounds')).body.items[0].status).toBe('expired'));
    expect(await call('/freespins/cancel', issue)).toEqual(error('611'));
    expect(await call('/freespins/issue', issue)).toEqual(answer);
  });
});

describe('hub88', () => {
  let casino, send, call;
  beforeAll(
    async () =>
      ({ casino, send, call } = await operatorOf(
        'hub',
        'hub88',
        { operator_id: 12 },
        { operatorId: '12', decimals: 4 },
      )),
  );

  const launchOf = (user, more = {}) => ({
    ...{ user, token: `token-of-${user}`, game_code: 'dice', platform: 'GPL_DESKTOP', currency: 'USD', lang: 'en' },
    ...{ country: 'EE', lobby_url: 'https://casino.example/', ip: '192.0.2.1', ...more },
  });
  const launch = async (user, more = {}) =>
    openLaunch(system.api, (await call('/game/url', launchOf(user, more))).body.url);
  const rewardOf = (user, more = {}) => ({
    ...{ reward_uuid: randomUUID(), user, game_code: 'dice', currency: 'USD', bet_value: 50_000, bet_count: 20 },
    ...more,
  });
  const error = (status, name) => ({ status, body: { status: `RS_ERROR_${name}`, error: expect.any(String) } });

  test('a launched round is found again by its id and by its transaction, in its own brand alone', async () => {
    const { session, player } = await launch('ann');
    expect(session).toMatchObject({ mode: 'real', playerId: 'ann', returnUrl: 'https://casino.example/' });
    const { body: round } = await player.bet();
    await eventually(() => expect(casino.openRounds()).toEqual([]));
    const [bet, win] = casino.transactions();
    expect([bet, win]).toMatchObject([
      { kind: 'bet', token: 'token-of-ann', roundId: round.id },
      { kind: 'win', betId: bet.id, endsRound: true },
    ]);
    expect(parseAmount(casino.balanceOf('ann'), 6)).toBe(usd(100) + net([round]));

    const other = await operatorOf('hub-too', 'hub88', { operator_id: 'hub-too' });
    for (const name of [{ round: round.id, user: 'ann' }, { transaction_uuid: bet.id }]) {
      const { session: link } = await openLaunch(system.api, (await call('/game/round', name)).body.url);
      expect(link).toMatchObject({ mode: 'round', roundId: round.id });
      expect(await other.call('/game/round', name)).toEqual(error(404, 'TRANSACTION_DOES_NOT_EXIST'));
    }
    const body = JSON.stringify({ operator_id: 12 });
    for (const headers of [other.casino.headersFor(body), { 'x-hub88-signature': '?' }, {}])
      expect(await send('/game/list', body, headers)).toEqual(error(401, 'INVALID_SIGNATURE'));
  });

  test('a launch in XXX is a demo, and needs no player', async () => {
    const { session } = await launch(undefined, { currency: 'XXX', token: null });
    expect(session).toMatchObject({ mode: 'demo', game: 'dice' });
  });

  test("the list has the brand's games", async () => {
    const { body: games } = await call('/game/list');
    expect(Object.fromEntries(games.map((game) => [game.game_code, game.freebet_support]))).toEqual({
      dice: true,
      mines: true,
      blackjack: false,
    });
    expect(games.find(({ name }) => name === 'Dice')).toMatchObject({
      enabled: true,
      platforms: ['GPL_DESKTOP', 'GPL_MOBILE'],
    });
  });

  test('a reward is created once, paid round by round, and cancelled without its winnings', async () => {
    const { body: prepaids } = await call('/freebet/prepaids/list', { game_code: 'dice' });
    expect(prepaids).toMatchObject(
      ['USD', 'EUR'].map((currency) => ({ game_code: 'dice', currency, bet_value: null })),
    );
    const { prepaid_uuid } = prepaids[0];
    const reward = rewardOf('bea', { prepaid_uuid, game_code: undefined, currency: undefined });
    const created = await call('/freebet/rewards/create', reward);
    expect(created).toMatchObject({ status: 200, body: { ...reward, game_code: 'dice', currency: 'USD' } });
    expect(await call('/freebet/rewards/create', reward)).toEqual(created);
    expect(await call('/freebet/rewards/create', { ...reward, bet_count: 3 })).toEqual(
      error(422, 'DUPLICATE_TRANSACTION'),
    );

    const { player } = await launch('bea');
    const { won } = await playFree(player, 19);
    expect(await call('/freebet/rewards/cancel', reward)).toEqual(created);
    expect((await player.get('free-rounds')).body.items).toMatchObject([{ status: 'cancelled', amount: '0.500000' }]);
    await eventually(() => expect(parseAmount(casino.balanceOf('bea'), 6)).toBe(usd(100) + won));
    const first = casino.transactions().find(({ playerId }) => playerId === 'bea');
    expect(first).toMatchObject({ kind: 'bet', amount: '0.50000', change: '0.00000', reward: reward.reward_uuid });
  });

  test('a time with no zone is UTC', async () => {
    const end_time = inDays(2).slice(0, 19);
    const { body } = await call(
      '/freebet/rewards/create',
      rewardOf('cy', { start_time: inDays(0).slice(0, 19), end_time }),
    );
    expect(body.end_time).toBe(end_time);
  });

  test('each faulty call gets its status', async () => {
    const CREATE = '/freebet/rewards/create';
    for (const [path, fields, expected] of [
      ['/game/url', launchOf('ann', { operator_id: 13 }), error(404, 'INVALID_PARTNER')],
      ['/game/url', launchOf('ann', { game_code: 'keno' }), error(400, 'INVALID_GAME')],
      ['/game/url', launchOf('ann', { currency: 'BTC' }), error(400, 'WRONG_CURRENCY')],
      ['/game/url', launchOf('ann', { token: undefined }), error(400, 'WRONG_SYNTAX')],
      ['/game/url', launchOf('ann', { meta: 'x'.repeat(65_536) }), error(413, 'WRONG_SYNTAX')],
      ['/game/round', {}, error(400, 'WRONG_SYNTAX')],
      [CREATE, rewardOf('dee', { game_code: 'blackjack' }), error(400, 'INVALID_GAME')],
      [CREATE, rewardOf('dee', { game_code: undefined }), error(400, 'WRONG_SYNTAX')],
      [CREATE, rewardOf('dee', { bet_value: 50_001 }), error(400, 'WRONG_SYNTAX')],
      [CREATE, rewardOf('dee', { bet_value: 10 }), error(400, 'LIMIT_REACHED')],
      [CREATE, rewardOf('dee', { start_time: inDays(1) }), error(400, 'WRONG_SYNTAX')],
      ['/freebet/rewards/cancel', rewardOf('dee'), error(404, 'TRANSACTION_DOES_NOT_EXIST')],
    ] as const)
      expect([path, fields, await call(path, fields)]).toEqual([path, fields, expected]);
  });
});

needing('python').describe("Beexar's SDK as the operator", () => {
  const secret = randomUUID();
  let operator, url, providerUrl;
  beforeAll(async () => {
    const env = { OPERATOR_SECRET: secret };
    operator = spawn(await pythonWith('beexar==1.1.0'), ['test/fixtures/beexar-operator.py'], {
      env,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    url = `http://127.0.0.1:${Number(String(await once(operator.stdout, 'data')))}`;
    const wallet = { protocol: 'softswiss', url: `${url}/wallet`, secret, operatorId: 'bee-casino' };
    ({ providerUrl } = await createBrand(system.api, { id: 'bee', wallet }));
  });
  afterAll(() => operator?.stdin.end());

  const control = async (name, fields = {}) =>
    (await fetch(`${url}/control/${name}`, { method: 'POST', body: JSON.stringify(fields) })).json();
  const launch = (mode, request, more = {}) =>
    control('launch', { baseUrl: providerUrl, casinoId: 'bee-casino', mode, request, ...more });
  const REAL = { game: 'mines', account: { id: 'añn', currency: 'USD' }, session_id: 'bee-1' };

  test('its client launches a game, and its server takes our bets, wins and closes', async () => {
    const { player } = await openLaunch(system.api, (await launch('real', REAL)).url);
    expect((await player.balance()).available).toBe(usd(100));
    const rounds = [await player.finish((await player.bet(mines({ mines: 3 }))).body)];
    while (new Set(rounds.map(({ payout }) => unitsOf(payout) > 0n)).size < 2) rounds.push((await player.bet()).body);
    expect((await player.bet({ ...DICE, amount: '500' })).body.code).toBe('insufficient_funds');

    await eventually(async () => expect((await control('books')).openRounds).toEqual([]));
    const { balance, calls } = await control('books');
    expect(parseAmount(balance, 6)).toBe(usd(100) + net(rounds));
    for (const { id, payout } of rounds) {
      const expected = ['bet', unitsOf(payout) > 0n ? 'win' : 'finish'];
      const about = { account: 'añn', session: 'bee-1', round: id };
      expect(calls.filter(({ round }) => round === id)).toEqual(expected.map((kind) => ({ kind, ...about })));
    }
  });

  test('its server takes the rollback of a bet whose every answer failed', async () => {
    const { player } = await openLaunch(system.api, (await launch('real', REAL)).url);
    const before = await control('books', { lostAnswers: 4 });
    expect((await player.bet()).body.code).toBe('wallet_unavailable');
    await eventually(async () => {
      const { balance, calls, openRounds } = await control('books');
      expect(calls.slice(before.calls.length).map(({ kind }) => kind)).toEqual(['bet', 'rollback']);
      expect([parseAmount(balance, 6), openRounds]).toEqual([parseAmount(before.balance, 6), []]);
    });
  });

  test('its client launches a demo, and understands our refusals', async () => {
    const { session } = await openLaunch(system.api, (await launch('demo', { game: 'dice' })).url);
    expect(session.mode).toBe('demo');
    expect(await launch('real', REAL, { secret: 'wrong' })).toEqual({ status: 403, apiCode: '403', isSignature: true });
    expect(await launch('demo', { game: 'roulette-9' })).toEqual({ status: 400, apiCode: '405', isSignature: false });
  });

  test('wallet-check passes it', async () => {
    const flags = ['--protocol', 'softswiss', '--url', `${url}/wallet`, '--player', 'añn'];
    const { stdout } = await croupier(['wallet-check', ...flags], { CROUPIER_WALLET_SECRET: secret });
    expect(stdout).toContain('10 passed, 0 failed, 0 skipped');
  });
});

test("a flood from one address is refused in its protocol's shape, before its signatures are looked at", async () => {
  const url = `${system.api.urls[0]}/providers/soft/api/v1/softswiss/launcher/demo`;
  const send = async () => {
    const response = await fetch(url, { method: 'POST', body: '{}' });
    return [response.status, response.headers.get('retry-after'), (await response.json()).meta.api_code];
  };
  await eventually(async () => expect(await times(2 * RATE_LIMIT, send)).toContainEqual([429, '1', '503']));
});
