import { CasinoWallet } from '@croupier/casino-wallet';
import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { DICE, mines, Player } from '../support/api.js';
import { Key, statementFor } from '../support/signing.js';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const system = useSystem();

const ask = (api, path, body = undefined, key = undefined) => api.call(`/v1/${path}`, { body, key });
const deployment = (path, body = undefined, key = undefined) => ask(system.api, path, body, key);
const codeOf = ({ status, body }) => [body.code ?? status, body.field].filter(Boolean).join(' ');
const claimsOf = ({ token }) => Buffer.from(token.split('.')[1], 'base64url').toString();
const gamesOf = async (player) => (await player.get('games')).body.items;
const inAnHour = () => new Date(Date.now() + 3_600_000).toISOString();

const rsa = (modulusLength) =>
  generateKeyPairSync('rsa', {
    modulusLength,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
const [RSA, WEAK_RSA] = [rsa(2_048), rsa(1_024)];

/** Every key and secret that this file has made. */
const secrets = [RSA.privateKey.split('\n')[12]];
let casino;
beforeAll(async () => {
  casino = await CasinoWallet.start({ decimals: 2 });
  secrets.push(casino.settings.secret);
});
afterAll(() => casino.close());

describe('a brand', () => {
  test('is made with three keys, which a repeat gives again and no read shows', async () => {
    const request = {
      id: 'lucky',
      name: 'Lucky <Casino> 🎰',
      games: ['dice'],
      theme: { accent: '#ffaa00' },
      profile: 'uk',
    };
    const made = await deployment('brands', request, 'make');
    const { key, supportKey, auditorKey, ...brand } = made.body;
    secrets.push(key, supportKey, auditorKey);
    expect([made.status, brand]).toEqual([
      201,
      {
        ...request,
        currencies: null,
        origins: [],
        wallet: null,
        providerUrl: null,
        rules: expect.objectContaining({ minRoundMs: 5_000 }),
      },
    ]);
    expect((await deployment('brands', request, 'make')).body).toEqual(made.body);
    expect(codeOf(await deployment('brands', { ...request, name: 'Other' }, 'make'))).toMatch(/^idempotency_conflict/);
    expect(codeOf(await deployment('brands', request))).toBe('brand_exists id');
    expect(codeOf(await deployment('brands', { id: 'default', name: 'x' }))).toBe('brand_exists id');

    expect((await deployment('brands')).body.items).toEqual([
      expect.objectContaining({ id: 'default', profile: null }),
      brand,
    ]);
    for (const [role, token] of Object.entries({ operator: key, support: supportKey, auditor: auditorKey })) {
      const api = system.api.as(token);
      expect((await ask(api, 'me')).body).toEqual({ role, brand: 'lucky' });
      expect((await ask(api, 'brands')).body.items).toEqual([brand]);
      expect((await ask(api, 'brands/lucky')).body).toEqual(brand);
      expect(codeOf(await ask(api, 'brands/lucky', { name: 'Mine' }))).toBe('forbidden Authorization');
    }
    expect((await deployment('me')).body).toEqual({ role: 'operator', brand: null });
    expect((await deployment('me?brand=lucky')).body).toEqual({ role: 'operator', brand: 'lucky' });
    expect([codeOf(await deployment('me?brand=none')), codeOf(await deployment('me?brand=A'))]).toEqual([
      'not_found brand',
      'invalid_request brand',
    ]);
    expect((await ask(system.api.as(null), 'brands/lucky/look')).body).toEqual({
      id: 'lucky',
      name: request.name,
      theme: request.theme,
      origins: [],
    });
  });

  test('changes only in what is sent, and new keys end the old ones but no token', async () => {
    const { api, key, supportKey, auditorKey, ...brand } = await system.api.brand({
      games: ['dice'],
      profile: { autobet: false },
    });
    const player = await api.player();
    expect((await deployment(`brands/${brand.id}`, { name: 'Renamed' })).body).toEqual({ ...brand, name: 'Renamed' });
    expect(codeOf(await deployment(`brands/${brand.id}`, { actor: 'nobody' }))).toBe('invalid_request body');
    expect(codeOf(await deployment('brands/none', { name: 'x' }))).toBe('not_found id');

    const replace = async (under) => (await deployment(`brands/${brand.id}`, { replaceKeys: true }, under)).body;
    const second = await replace('second');
    secrets.push(key, supportKey, auditorKey, second.key);
    expect(await replace('second')).toEqual(second);
    for (const old of [key, supportKey, auditorKey])
      await eventually(async () => expect((await ask(system.api.as(old), 'me')).status).toBe(401));
    expect((await ask(system.api.as(second.key), 'me')).body.brand).toBe(brand.id);
    expect((await player.bet()).status).toBe(201);
    await replace('third');
    expect(await replace('second')).toEqual({ ...brand, name: 'Renamed' });
  });

  const softswiss = { protocol: 'softswiss', url: 'http://127.0.0.1/wallet' };
  const hub88 = { ...softswiss, protocol: 'hub88', ...RSA };
  test.each([
    ['id', { id: 'Lucky' }],
    ['name', { name: 'a\u0000b' }],
    ['games.1', { games: ['dice', 'chess'] }],
    ['currencies.0', { currencies: ['XXX'] }],
    ['origins.0', { origins: ['https://casino.example/lobby'] }],
    ['theme.logo', { theme: { logo: 'javascript:alert(1)' } }],
    ['wallet.secret', { wallet: softswiss }],
    ['wallet.url', { wallet: { ...softswiss, secret: 's', url: 'http://user:password@127.0.0.1/' } }],
    ['wallet.url', { wallet: { ...softswiss, secret: 's', url: 'http://127.0.0.1:99999/' } }],
    ['wallet.decimals.EUT', { wallet: { ...softswiss, secret: 's', decimals: { EUT: 2 } } }],
    ['wallet.privateKey', { wallet: { ...softswiss, secret: 's', privateKey: RSA.privateKey } }],
    ['wallet.privateKey', { wallet: { ...hub88, privateKey: WEAK_RSA.privateKey } }],
    ['wallet.privateKey', { wallet: { ...hub88, privateKey: RSA.publicKey } }],
    ['wallet.publicKey', { wallet: { ...hub88, publicKey: undefined } }],
    ['wallet.publicKey', { wallet: { ...hub88, publicKey: RSA.privateKey } }],
  ])('is refused for its %s', async (field, fields) => {
    expect(codeOf(await deployment('brands', { id: 'refused', name: 'x', ...fields }))).toBe(
      `invalid_request ${field}`,
    );
  });

  test('keeps the kind of wallet that it was made with', async () => {
    const [withWallet, without] = [await system.api.brand({ wallet: hub88 }), await system.api.brand()];
    const shown = { ...hub88, privateKey: undefined };
    expect(withWallet).toMatchObject({ providerUrl: `${system.api.urls[0]}/providers/${withWallet.id}` });
    expect(withWallet.wallet).toEqual({ ...shown, operatorId: withWallet.id });
    const moved = { ...shown, url: 'http://127.0.0.1/other', operatorId: '7' };
    expect((await deployment(`brands/${withWallet.id}`, { wallet: moved })).body.wallet).toEqual(moved);
    for (const [id, wallet] of [
      [withWallet.id, null],
      [withWallet.id, casino.settings],
      [without.id, hub88],
      ['default', hub88],
    ])
      expect(codeOf(await deployment(`brands/${id}`, { wallet }))).toBe('invalid_request wallet');
  });

  test("lets its own pages call the API, and nobody else's", async () => {
    const allowed = async (origin) => {
      const headers = { origin, 'access-control-request-method': 'POST' };
      const answer = await fetch(`${system.api.urls[0]}/v1/rounds`, { method: 'OPTIONS', headers });
      return answer.headers.get('access-control-allow-origin');
    };
    const { id } = await system.api.brand({ origins: ['https://casino.example'] });
    expect([await allowed('https://casino.example'), await allowed('https://other.example')]).toEqual([
      'https://casino.example',
      null,
    ]);
    await deployment(`brands/${id}`, { origins: [] });
    expect(await allowed('https://casino.example')).toBe(null);
  });
});

describe("a brand's players", () => {
  test("lack a game that the default brand withdraws, and the deployment's key still lists it", async () => {
    const listed = async (api, query = '') => (await ask(api, `games${query}`)).body.items.map(({ id }) => id);
    const all = await listed(system.api);
    await ask(system.api, 'brands/default', { games: ['dice'] });
    const seen = [
      await listed(system.api),
      await listed(system.api, '?brand=default'),
      await listed(system.api.as(null)),
    ];
    await ask(system.api, 'brands/default', { games: null });
    expect(seen).toEqual([all, ['dice'], ['dice']]);
  });

  test('have only its games and currencies, and what was taken before a change keeps its answer', async () => {
    const { id, api } = await system.api.brand({ games: ['dice', 'mines', 'blackjack'], currencies: ['USD', 'EUR'] });
    const player = await api.player();
    const listed = await gamesOf(player);
    expect(Object.fromEntries(listed.map((game) => [game.id, game.freeRounds]))).toEqual({
      dice: true,
      mines: true,
      blackjack: false,
    });
    expect(listed[0].limits.map(({ currency }) => currency)).toEqual(['USD', 'EUR']);
    expect((await ask(system.api.as(null), `games?brand=${id}`)).body.items).toEqual(listed);
    const limit = { kind: 'loss', period: 'day', currency: 'BTC', amount: '1' };
    const refused = [
      await player.bet({ ...DICE, game: 'limbo', params: { target: '2' } }),
      await ask(api, 'suspensions', { game: 'limbo', suspended: true }),
      await player.bet({ ...DICE, currency: 'BTC' }),
      await player.bet({ ...DICE, currency: 'XXX' }),
      await player.deposit('1', 'BTC'),
      await player.withdraw('1', 'BTC'),
      await player.post('limits', limit),
      await ask(api, 'games/dice/limits', { currency: 'BTC' }),
      await ask(api, 'sessions', { playerId: 'ann', currency: 'BTC' }),
    ];
    expect(refused.map(codeOf)).toEqual([
      ...Array(2).fill('invalid_request game'),
      ...Array(7).fill('invalid_request currency'),
    ]);
    expect(refused[2].body.detail).toBe('currency: must be one of USD, EUR');

    const [open, taken] = [await player.survivedOnce(), await player.bet(DICE, 'taken')];
    expect(taken.body).toMatchObject({ brand: id, playerId: player.id });
    await deployment(`brands/${id}`, { games: ['blackjack'], currencies: ['EUR'] });
    expect([codeOf(await player.bet()), codeOf(await player.deposit('1'))]).toEqual([
      'invalid_request game',
      'invalid_request currency',
    ]);
    expect((await player.bet(DICE, 'taken')).body).toEqual(taken.body);
    expect((await player.deposit('100', 'USD', 'first funds')).body.balance).toBe('100.000000');
    expect((await player.withdraw((await player.finish(open)).balance)).body.balance).toBe('0.000000');
  });

  test("are under the deployment's controls and its own, and keys of idempotency are each brand's", async () => {
    const [north, south] = [
      await system.api.brand(),
      await system.api.brand({ profile: { excludedGames: ['limbo'] } }),
    ];
    const players = await Promise.all([system.api, north.api, south.api].map((api) => api.player('100', 'ann')));
    const bets = (bet) => Promise.all(players.map(async (player) => (await player.bet(bet)).body.code ?? 'taken'));
    const ids = await Promise.all(players.map(async (player) => (await player.bet(DICE, 'same')).body.id));
    expect(new Set(ids).size).toBe(3);

    const own = await ask(north.api, 'suspensions', { game: 'dice', suspended: true }, 'same');
    expect(own.body).toMatchObject({ brand: north.id, playerId: null, control: 'games/dice/suspended' });
    expect((await ask(south.api, 'games/dice/limits', { currency: 'USD', maxStake: '2' }, 'same')).status).toBe(201);
    expect((await deployment('games/dice/limits', { currency: 'USD', maxStake: '5' }, 'same')).status).toBe(201);
    expect(await bets({ ...DICE, amount: '3' })).toEqual(['taken', 'suspended', 'stake_out_of_range']);
    expect(await bets({ ...DICE, game: 'limbo', params: { target: '2' } })).toEqual(['taken', 'taken', 'suspended']);
    const dice = await Promise.all(
      players.map(async (player) => (await gamesOf(player)).find(({ id }) => id === 'dice')),
    );
    expect(dice.map(({ suspended, limits }) => [suspended, limits[0].maxStake])).toEqual([
      [false, '5.000000'],
      [true, '5.000000'],
      [false, '2.000000'],
    ]);
    expect((await players[2].bet({ ...DICE, terms: dice[2].terms })).status).toBe(201);

    const { items } = (await ask(north.api, 'controls')).body;
    expect(items.map(({ brand, control }) => `${brand} ${control}`).sort()).toEqual([
      `${north.id} games/dice/suspended`,
      'undefined games/dice/limits/USD',
    ]);
    await deployment('suspensions', { suspended: true });
    await ask(south.api, 'suspensions', { suspended: false });
    expect(await bets(DICE)).toEqual(Array(3).fill('suspended'));
    await deployment('suspensions', { suspended: false });
  });

  test('bet in the one currency that their session names', async () => {
    const player = await system.api.player();
    const { token } = (await deployment('sessions', { playerId: player.id, currency: 'EUR' })).body;
    expect((await new Player(system.api, player.id, token).bet()).body.detail).toBe(
      "currency: must be EUR, the session's",
    );
    expect(codeOf(await deployment('sessions', { playerId: 'ann', walletToken: 't' }))).toBe(
      'invalid_request walletToken',
    );
  });

  test("see the balance in the brand's own wallet, and have no transfers", async () => {
    const { id, api } = await system.api.brand({ wallet: casino.settings });
    casino.setBalance('bob', 'USD', '25.50');
    expect(codeOf(await ask(api, 'sessions', { playerId: 'bob' }))).toBe('invalid_request currency');
    const walletToken = `session-${randomUUID()}`;
    const { body: session } = await ask(api, 'sessions', { playerId: 'bob', currency: 'USD', walletToken });
    secrets.push(walletToken);
    expect(claimsOf(session)).not.toContain(walletToken);
    const bob = new Player(api, 'bob', session.token);
    const { body: open } = await bob.bet(mines({ mines: 3 }));
    expect((await bob.get('balances')).body.items).toEqual([
      { currency: 'USD', available: '24.500000', inPlay: '1.000000' },
    ]);
    expect(casino.calls().map(({ token }) => token)).toEqual([walletToken, walletToken]);
    expect([codeOf(await bob.deposit('1')), codeOf(await bob.withdraw('1'))]).toEqual(['forbidden', 'forbidden']);
    casino.failNext('failBefore', 'balance');
    expect(codeOf(await bob.get('balances'))).toBe('wallet_unavailable');
    await bob.finish(open);
    expect((await ask(api, 'wallet-calls/health')).body.items).toEqual([
      { brand: id, retrying: 0, refused: 0, oldestAt: null },
    ]);
  });
});

describe('a launch', () => {
  let brand;
  beforeAll(
    async () =>
      (brand = await system.api.brand({
        games: ['dice', 'mines'],
        profile: { topStake: { amount: '5', currency: 'USD' } },
      })),
  );
  const LAUNCH = {
    playerId: 'ann',
    game: 'dice',
    currency: 'USD',
    returnUrl: 'https://casino.example/?a=1',
    language: 'es',
  };
  const launch = async (fields = {}) => (await ask(brand.api, 'launches', { ...LAUNCH, ...fields })).body;

  test('gives a URL whose code is no token, and is good once, however many race for it', async () => {
    const funded = await brand.api.player('10', 'ann');
    const made = await launch();
    const { origin, pathname, hash } = new URL(made.url);
    expect([origin, pathname]).toEqual([system.api.urls[0], `/play/${brand.id}`]);
    expect((await ask(system.api.as(hash.slice(1)), 'balances')).status).toBe(401);
    const answers = await Promise.all(Array.from({ length: 8 }, () => system.api.redeem(made)));
    expect(answers.map(codeOf).sort()).toEqual(['201', ...Array(7).fill('unauthenticated code')]);
    const { body: session } = answers.find(({ status }) => status === 201);
    expect(session).toEqual({
      ...LAUNCH,
      mode: 'real',
      brand: { id: brand.id, name: brand.name, theme: {}, origins: [] },
      token: expect.any(String),
      expiresAt: expect.any(String),
    });
    const { body: round } = await new Player(brand.api, 'ann', session.token).bet();
    expect(await funded.history()).toEqual([round]);
  });

  test('is refused for what the brand lacks, and its code when it is altered or the player is signed out', async () => {
    expect(
      [
        await launch({ game: 'limbo' }),
        await launch({ currency: 'XXX' }),
        await launch({ returnUrl: 'javascript:1' }),
      ].map(({ field }) => field),
    ).toEqual(['game', 'currency', 'returnUrl']);
    const made = await launch();
    const altered = made.url.replace(/.(?=.{20}$)/, (letter) => (letter === 'A' ? 'B' : 'A'));
    expect((await system.api.redeem({ url: altered })).body.detail).toMatch('is not valid');
    await ask(brand.api, 'players/ann/revocations', {});
    expect((await system.api.redeem(made)).body.detail).toMatch('has been revoked');
    expect((await system.api.redeem(await launch())).status).toBe(201);
  });

  test("for play money gives a new guest 1,000 XXX, which stay out of the brand's books", async () => {
    const guest = await brand.api.launched('launches/demo', { game: 'dice' });
    expect(guest.session).toMatchObject({ mode: 'demo', currency: 'XXX' });
    expect((await guest.get('balances')).body.items).toEqual([
      { currency: 'XXX', available: '1000.000000', inPlay: '0.000000' },
    ]);
    const [{ limits, terms }] = await gamesOf(guest);
    expect(limits).toMatchObject([{ currency: 'XXX', maxStake: '5.000000' }]);
    const { body: round } = await guest.bet({ ...DICE, currency: 'XXX', terms });
    expect(round).toMatchObject({ status: 'settled', brand: brand.id, playerId: guest.id });
    expect(await guest.history(`playerId=${guest.id}`)).toEqual([round]);
    expect(codeOf(await guest.bet())).toBe('invalid_request currency');
    expect((await ask(brand.api, `players/${guest.id}/balances`)).body.items).toEqual([]);
    for (const path of ['rounds', 'settlements', 'ledger', 'reports/trial-balance'])
      expect((await ask(brand.api, path)).text).not.toContain('XXX');
  });

  test("of a round's link can read that round, and do nothing else", async () => {
    const player = await brand.api.player();
    const { body: other } = await player.bet();
    await player.rotate();
    const round = await player.survivedOnce();
    const viewer = await system.api.as(brand.supportKey).launched(`rounds/${round.id}/links`);
    expect(viewer.session).toMatchObject({ mode: 'round', roundId: round.id, game: 'mines', playerId: player.id });
    expect((await viewer.get(`rounds/${round.id}`)).body).toEqual(round);
    const statuses = (paths) => Promise.all(paths.map(async (path) => (await viewer.get(path)).status));
    expect(
      await statuses([`rounds/${round.id}/events`, `rounds/${round.id}/receipt`, `seeds/${round.serverSeedHash}`]),
    ).toEqual([200, 200, 200]);
    expect(await statuses([`rounds/${other.id}`, 'rounds', 'balances', 'seeds', 'limits', 'free-rounds'])).toEqual(
      Array(6).fill(403),
    );
    expect(await statuses([`seeds/${other.serverSeedHash}`])).toEqual([404]);
    const changes = [
      await viewer.bet(),
      await viewer.act(round, { type: 'cashout' }),
      await viewer.post('exclusions', { until: null }),
    ];
    expect(changes.map(({ status }) => status)).toEqual([403, 403, 403]);
    await player.finish(round);
  });
});

describe('free rounds', () => {
  const GRANT = { games: ['dice'], rounds: 3, amount: '1', currency: 'USD' };

  test('are granted, listed, spent and cancelled, and a repeat outlasts a change of the brand', async () => {
    const { id: brand, api } = await system.api.brand();
    const player = await api.player('');
    const request = { ...GRANT, expiresAt: inAnHour() };
    const grant = (fields = {}, key = undefined) =>
      ask(api, `players/${player.id}/free-rounds`, { ...request, ...fields }, key);
    const faults = [
      { games: ['dice', 'blackjack'] },
      { games: ['chess'] },
      { amount: '6' },
      { currency: 'XXX' },
      { expiresAt: '2020-01-01T00:00:00Z' },
    ];
    await ask(api, 'games/dice/limits', { currency: 'USD', maxStake: '5' });
    expect((await Promise.all(faults.map((fields) => grant(fields)))).map(codeOf)).toEqual([
      'invalid_request games.1',
      'invalid_request games.0',
      'stake_out_of_range amount',
      'invalid_request currency',
      'invalid_request expiresAt',
    ]);
    const { status, body: made } = await grant({}, 'welcome');
    expect([status, made]).toMatchObject([
      201,
      { brand, playerId: player.id, remaining: 3, status: 'active', reference: 'welcome' },
    ]);
    const { body: round } = await player.bet({ ...DICE, freeRoundsId: made.id });
    expect(round).toMatchObject({ status: 'settled', freeRoundsId: made.id, balance: round.payout });
    const played = { ...made, remaining: 2, played: 1, won: round.payout };
    expect((await player.get('free-rounds?status=active')).body).toEqual({ items: [played], next: null });

    const cancelled = { ...played, remaining: 0, status: 'cancelled' };
    for (const staff of [system.api, api])
      expect((await ask(staff, `free-rounds/${made.id}/cancellations`, {})).body).toEqual(cancelled);
    expect(codeOf(await player.bet({ ...DICE, freeRoundsId: made.id }))).toBe('free_rounds_unavailable freeRoundsId');
    expect((await player.get('free-rounds?status=active')).body.items).toEqual([]);
    expect((await ask(api, `players/${player.id}/free-rounds`)).body.items).toEqual([cancelled]);
    await deployment(`brands/${brand}`, { games: ['mines'] });
    expect([(await grant({}, 'welcome')).body.id, codeOf(await grant())]).toEqual([made.id, 'invalid_request games.0']);
  });

  test("of a brand with its own wallet have a key that is no other player's, and an amount that the wallet can carry", async () => {
    const { api } = await system.api.brand({ wallet: casino.settings });
    const request = { ...GRANT, expiresAt: inAnHour() };
    const grant = (playerId, key, amount = '1') =>
      ask(api, `players/${playerId}/free-rounds`, { ...request, amount }, key);
    const answers = [
      await grant('ann', 'a'),
      await grant('ann', 'a'),
      await grant('bob', 'a'),
      await grant('bob', 'b', '0.015'),
    ];
    expect(answers.map(codeOf)).toEqual(['201', '201', 'idempotency_conflict', 'invalid_request amount']);
  });

  test('cannot be added to a signed bet, or taken from one', async () => {
    const [player, key] = [await system.api.player(), new Key()];
    const { id } = (await deployment(`players/${player.id}/free-rounds`, { ...GRANT, expiresAt: inAnHour() })).body;
    const send = async (inStatement, inRequest) => {
      const statement = await statementFor(player, key, { ...DICE, freeRoundsId: inStatement });
      return player.bet({ ...DICE, freeRoundsId: inRequest, signed: key.sign(statement) }, statement.idempotencyKey);
    };
    expect([await send(id, undefined), await send(undefined, id)].map(codeOf)).toEqual(
      Array(2).fill('invalid_request signed.text.freeRoundsId'),
    );
    expect(JSON.parse((await send(id, id)).body.answer.text).round).toMatchObject({
      freeRoundsId: id,
      status: 'settled',
    });
  });
});

test('the log replays, and has the digests of keys; no secret is in it, in a read or in a log line', async () => {
  const log = JSON.stringify((await system.audit()).events);
  expect(log).toContain(createHash('sha256').update(secrets[2]).digest('hex'));
  const reads = await Promise.all(['brands', 'controls', 'controls/changes'].map((path) => deployment(path)));
  const seen = [log, system.logs, ...reads.map(({ text }) => text)].join('\n');
  expect([...secrets, 'sealedSecret', 'sealedKeys'].filter((secret) => seen.includes(secret))).toEqual([]);
});
