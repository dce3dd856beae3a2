import { GamePage, Round, RoundEventPage, Rotation, SettlementPage } from '@croupier/contracts';
import { currentMaths, sharedMaths } from '@croupier/games';
import { unitsOf } from '@croupier/money';
import { DICE, mines, net, usd } from '../support/api.js';
import { croupier } from '../support/cli.js';
import { drawOf, sha256 } from '../support/outsider.js';
import { useSystem } from '../support/system.js';
import { sleep, times } from '../support/wait.js';

const system = useSystem({
  env: {
    CROUPIER_CURRENCIES: JSON.stringify({
      USD: { decimals: 6, minStake: '0.01', maxStake: '10000', maxPayout: '1000000' },
      ETH: { decimals: 18, minStake: '0.000001', maxStake: '10', maxPayout: '1000' },
      CHIP: { decimals: 0, minStake: '1', maxStake: '1000', maxPayout: '1002' },
    }),
  },
});

describe('transfers', () => {
  test('deposits and withdrawals move the balance, to the last unit', async () => {
    const player = await system.api.player('');
    expect((await player.get('balances')).body).toEqual({ items: [], next: null });
    await player.deposit('999999999999999.000000000000000001', 'ETH');
    const taken = await player.withdraw('0.000000000000000002', 'ETH');
    expect(taken).toMatchObject({ status: 201, body: { balance: '999999999999998.999999999999999999' } });
    expect((await system.api.call(`/v1/players/${player.id}/balances`)).body.items).toEqual([
      { currency: 'ETH', available: '999999999999998.999999999999999999', inPlay: '0.000000000000000000' },
    ]);
  });

  test('the same key gives the first answer again, and another body under it is refused', async () => {
    const player = await system.api.player('');
    const first = await player.deposit('5', 'USD', 'key');
    await player.deposit('1');
    expect(await player.deposit('5.00', 'USD', 'key')).toEqual(first);
    expect((await player.deposit('6', 'USD', 'key')).body).toMatchObject({ status: 422, code: 'idempotency_conflict' });
    expect((await player.withdraw('5', 'USD', 'key')).status).toBe(422);
    expect((await player.balance()).available).toBe(usd(6));
  });

  test('a refused withdrawal or bet stays refused after funds arrive', async () => {
    const player = await system.api.player('0.5');
    const refused = [await player.withdraw('1', 'USD', 'key'), await player.bet(DICE, 'key')];
    expect(refused.map(({ status, body }) => [status, body.code])).toEqual(Array(2).fill([402, 'insufficient_funds']));
    await player.deposit('10');
    expect([await player.withdraw('1', 'USD', 'key'), await player.bet(DICE, 'key')]).toEqual(refused);
    expect((await player.get('seeds')).body.nextNonce).toBe(0);
  });

  test.each([
    "'); DROP TABLE wallet.events; --",
    '<b>=1+1</b>',
    'a/b?c#d %',
    '"\\{NULL},',
    'NULL',
    '__proto__',
    '名🎲',
  ])('the player id and client seed %s stay text', async (text) => {
    const player = await system.api.player('10', text);
    await player.rotate(text);
    const { body: round } = await player.bet();
    expect(round).toMatchObject({ playerId: text, clientSeed: text, status: 'settled' });
    expect(await player.history()).toEqual([round]);
  });
});

describe('dice', () => {
  test('pays by the roll, and an outsider gets the same rolls from the revealed seed', async () => {
    const player = await system.api.player('100');
    const { active } = (await player.rotate(' my seed ')).body;
    const rounds = [];
    for (let nonce = 0; nonce < 30; nonce++) {
      const { status, body: round } = await player.bet();
      rounds.push(Round.strict().parse(round));
      expect(status).toBe(201);
      expect(round).toMatchObject({ status: 'settled', rules: 'dice@1', nonce, serverSeedHash: active.serverSeedHash });
      expect(round.payout).toBe(Number(round.draw.roll) > 50.5 ? '2.000000' : '0.000000');
      expect(unitsOf(round.balance)).toBe(usd(100) + net(rounds));
    }
    const { serverSeed } = (await player.rotate()).body.revealed;
    expect(sha256(serverSeed)).toBe(active.serverSeedHash);
    for (const round of rounds) expect(round.draw).toEqual(drawOf(serverSeed, round));

    const seeds = ['--server-seed', serverSeed, '--client-seed', ' my seed ', '--commitment', active.serverSeedHash];
    const verified = await croupier(['verify', '--game', 'dice', ...seeds, '--nonce', '7', '--json']);
    expect(JSON.parse(verified.stdout)).toMatchObject({ draw: rounds[7].draw, commitmentMatches: true });
  });

  test('a key belongs to its player, and to its first body', async () => {
    const [ann, bob] = await times(2, () => system.api.player());
    const first = await ann.bet(DICE, 'key');
    await ann.bet();
    expect(await ann.bet({ ...DICE, params: { condition: 'above', target: '50.5' } }, 'key')).toEqual(first);
    expect((await ann.bet({ ...DICE, amount: '2' }, 'key')).status).toBe(422);
    expect((await ann.bet({ ...DICE, params: { target: '50.50', condition: 'below' } }, 'key')).status).toBe(422);
    expect((await bob.bet(DICE, 'key')).body).toMatchObject({ playerId: bob.id, nonce: 0 });
  });
});

describe('mines', () => {
  test.each([3, 4, 5, 6, 7, 8])('a board of side %i shows all its mines at the end, and only then', async (size) => {
    const player = await system.api.player();
    const { body: opened } = await player.bet(mines({ size, mines: size }));
    expect(opened).toMatchObject({ status: 'open', step: 0, payout: null, balance: '99.000000' });
    expect(opened).not.toHaveProperty('draw');
    expect(opened.actions).toHaveLength(size * size);
    expect(await player.balance()).toEqual({ available: usd(99), inPlay: usd(1) });

    const ended = await player.finish(opened);
    expect(ended).toMatchObject({ status: 'settled', actions: [] });
    expect(ended.draw).toEqual(drawOf((await player.rotate()).body.revealed.serverSeed, ended));
    expect(await player.balance()).toEqual({ available: usd(100) + net([ended]), inPlay: 0n });
  });

  test('a cash-out pays 0.99 over the chance of getting so far, rounded down', async () => {
    const player = await system.api.player();
    const { body } = await player.act(await player.survivedOnce({ size: 5, mines: 2 }), { type: 'cashout' });
    expect(body).toMatchObject({ status: 'settled', step: 2, multiplier: '1.07608695', payout: '1.076086' });
  });

  test('a repeat gets its first answer, even after the round has moved on', async () => {
    const player = await system.api.player();
    const opened = await player.bet(mines({ size: 8, mines: 1 }), 'key');
    const revealed = await player.act(opened.body, { type: 'reveal', tile: 9 });
    await player.finish(revealed.body);
    expect(await player.bet(mines({ size: 8, mines: 1 }), 'key')).toEqual(opened);
    expect(await player.act(opened.body, { type: 'reveal', tile: 9 })).toEqual(revealed);
    expect((await player.act(opened.body, { type: 'reveal', tile: 8 })).body).toMatchObject({ status: 409 });
  });

  test('a player has one open round of a game, and can play another game meanwhile', async () => {
    const player = await system.api.player();
    const { body: opened } = await player.bet(mines({ mines: 3 }));
    expect((await player.bet(mines({ mines: 4 }))).body).toMatchObject({ status: 409, code: 'round_open' });
    expect((await player.bet()).body).toMatchObject({ status: 'settled', nonce: 1 });
    await player.finish(opened);
    expect((await player.bet(mines({ mines: 4 }))).body).toMatchObject({ status: 'open', nonce: 2 });
  });

  test('a round that reaches the win cap ends there, and its settlement says so', async () => {
    const player = await system.api.player('');
    await player.deposit('100000', 'CHIP');
    let round;
    do {
      const opened = await player.bet({ ...mines({ size: 8, mines: 1 }, '1000'), currency: 'CHIP' });
      round = (await player.act(opened.body, { type: 'reveal', tile: 0 })).body;
    } while (round.payout === '0');
    expect(round).toMatchObject({ status: 'settled', payout: '1002', capped: true, endReason: 'capped' });
    expect((await allSettlements()).find(({ roundId }) => roundId === round.id)).toMatchObject({ capped: true });
  });
});

describe('seeds', () => {
  test('the next seed is committed to before the player chooses its client seed', async () => {
    const player = await system.api.player();
    const before = (await player.get('seeds')).body;
    expect(before).toMatchObject({ clientSeedBy: 'house', nextNonce: 0 });
    await player.bet();
    expect((await player.get(`seeds/${before.serverSeedHash}`)).body).not.toHaveProperty('serverSeed');
    expect((await player.get(`seeds/${before.nextServerSeedHash}`)).body).not.toHaveProperty('serverSeed');

    const request = { clientSeed: 'mine', nextServerSeedHash: before.nextServerSeedHash };
    const rotated = await player.post('seeds/rotations', request);
    const { revealed, active } = Rotation.parse(rotated.body);
    expect(rotated.status).toBe(201);
    expect(active).toMatchObject({ serverSeedHash: before.nextServerSeedHash, clientSeedBy: 'player', nextNonce: 0 });
    expect(revealed).toMatchObject({
      serverSeedHash: sha256(revealed.serverSeed),
      clientSeed: before.clientSeed,
      rounds: 1,
    });
    expect(revealed.serverSeed).toMatch(/^[0-9a-f]{64}$/);
    expect((await system.api.call(`/v1/seeds/${before.serverSeedHash}`)).body).toEqual(revealed);

    await player.bet();
    await player.rotate();
    await player.rotate();
    expect(await player.post('seeds/rotations', request)).toEqual(rotated);
  });

  test('a rotation must quote the next commitment', async () => {
    const [player, other] = await times(2, () => system.api.player());
    const first = (await player.get('seeds')).body;
    await player.rotate();
    const seeds = (await player.get('seeds')).body;
    const foreign = (await other.get('seeds')).body.nextServerSeedHash;
    for (const nextServerSeedHash of [first.serverSeedHash, seeds.serverSeedHash, foreign, 'f'.repeat(64)]) {
      const { body } = await player.post('seeds/rotations', { clientSeed: first.clientSeed, nextServerSeedHash });
      expect(body).toMatchObject({ status: 409, code: 'commitment_mismatch' });
    }
    expect((await player.get('seeds')).body).toEqual(seeds);
  });
});

describe('history', () => {
  test('pages newest first, and filters by game, status and time', async () => {
    const player = await system.api.player();
    const rounds = [];
    for (const bet of [DICE, DICE, mines({ mines: 3 }), DICE, DICE]) {
      rounds.unshift((await player.bet(bet)).body);
      await sleep(3);
    }
    const dice = rounds.filter(({ game }) => game === 'dice');
    expect(await player.history('limit=2')).toEqual(rounds);
    expect(await player.history('limit=1&game=dice')).toEqual(dice);
    expect(await player.history('status=settled')).toEqual(dice);
    expect(await player.history('status=open')).toEqual([rounds[2]]);
    expect(await player.history('status=pending')).toEqual([]);
    expect(await player.history('status=void')).toEqual([]);
    expect(await player.history(`from=${rounds[3].createdAt}&to=${rounds[0].createdAt}`)).toEqual(rounds.slice(1, 4));
    expect((await system.api.call(`/v1/rounds?playerId=${player.id}`)).body).toEqual({ items: rounds, next: null });
    expect((await system.api.call('/v1/rounds?limit=5')).body.items).toEqual(rounds);
    expect((await system.api.call(`/v1/rounds/${rounds[0].id}`)).body).toEqual(rounds[0]);
  });

  test("a round's stream is CloudEvents, and holds its bytes once it has ended", async () => {
    const player = await system.api.player();
    const round = await player.finish(await player.survivedOnce());
    const { items } = RoundEventPage.parse((await player.get(`rounds/${round.id}/events`)).body);
    expect(items.map(({ type, id }) => [type, id])).toEqual([
      ['croupier.round.started.v1', `${round.id}/1`],
      ['croupier.action.taken.v1', `${round.id}/2`],
      ['croupier.action.taken.v1', `${round.id}/3`],
      ['croupier.round.ended.v1', `${round.id}/4`],
    ]);
    expect(items[3].data).toMatchObject({ bytes: expect.stringMatching(/^[0-9a-f]{8}$/), fraction: '176/175' });
  });

  test('the settlement feed goes on from its end, with a gapless sequence', async () => {
    const { next } = await allSettlements();
    const player = await system.api.player();
    const rounds = await times(5, async () => (await player.bet()).body);
    const fresh = await allSettlements(next);
    expect(fresh.map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4, 5]);
    expect(fresh.map(({ roundId }) => roundId).sort()).toEqual(rounds.map(({ id }) => id).sort());
  });
});

describe('the server describes itself', () => {
  test('games, with options and limits', async () => {
    const { items } = (await system.api.call('/v1/games', { token: null })).body;
    const game = (id) => items.find((item) => item.id === id);
    expect(GamePage.parse({ items, next: null }).items).toHaveLength(currentMaths.size + sharedMaths.size);
    expect(game('mines').options.properties.size).toMatchObject({ minimum: 3, maximum: 8, default: 5 });
    expect(game('dice')).toMatchObject({ rules: 'dice@1', topPrize: { multiplier: '9900', oneIn: '10001' } });
    expect(game('video-poker')).toMatchObject({ paytables: { royalFlush: '800' }, return: { max: '0.9894447794' } });
    expect(game('hilo')).toMatchObject({ return: { min: '0.99', max: '0.99' }, topPrize: null });
    expect(items[0].limits).toContainEqual({ currency: 'CHIP', minStake: '1', maxStake: '1000', maxPayout: '1002' });
  });

  test('OpenAPI, with no dangling reference', async () => {
    expect((await system.api.call('/docs', { token: null })).text).toContain('swagger-ui');
    const { body: document, text } = await system.api.call('/docs/openapi.json', { token: null });
    const bet = document.paths['/v1/rounds'].post;
    expect(bet.parameters).toContainEqual(expect.objectContaining({ name: 'Idempotency-Key', required: true }));
    expect(document.components.schemas.BetBase.required).toEqual(['game', 'amount', 'currency']);
    expect(Object.keys(bet.responses)).toEqual(['201', '202', 'default']);
    expect(document.components.schemas.RoundBase.properties.endReason.enum).toContain(null);
    const referred = [...text.matchAll(/"#\/components\/schemas\/(\w+)"/g)].map(([, name]) => name);
    expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining(['Round', ...referred]));
  });

  test('health and metrics', async () => {
    for (const path of ['live', 'ready'])
      expect((await system.api.call(`/health/${path}`, { token: null })).status).toBe(200);
    expect((await system.api.call('/metrics', { token: null })).text).toContain('process_resident_memory_bytes');
  });
});

describe('the log', () => {
  test('everything above replays clean', async () => {
    const player = await system.api.player();
    await player.bet();
    await player.rotate();
    await player.bet();
    const { rounds, verified, houseSeeded, awaitingReveal, inPlay } = await system.audit();
    expect(Math.min(houseSeeded, awaitingReveal)).toBeGreaterThan(0);
    expect(verified + houseSeeded + awaitingReveal + inPlay).toBe(rounds);
  });

  test("two players whose ids have one hash in the history's index see only their own rounds", async () => {
    const [{ ids }] = await system.withDatabase((database) =>
      database.query(`SELECT array_agg(id) AS ids FROM (SELECT 'twin-' || generate_series(1, 200000) AS id) named
        GROUP BY hashtext(id) HAVING count(*) > 1 LIMIT 1`),
    );
    const twins = await Promise.all(ids.map((id) => system.api.player('100', id)));
    const bets = await Promise.all(twins.map(async (twin) => [(await twin.bet(DICE)).body.id]));
    const seen = await Promise.all(twins.map(async (twin) => (await twin.history()).map(({ id }) => id)));
    expect(seen).toEqual(bets);
  });

  test("a dice round's five events are stored without their fields' names", async () => {
    const { id } = (await (await system.api.player()).bet(DICE)).body;
    await system.withDatabase(async (database) => {
      const shapes = ['wallet', 'seeds', 'engine'].map(
        (schema) => `SELECT json_typeof(data) AS shape FROM ${schema}.events WHERE ref = '${id}' OR stream = '${id}'`,
      );
      expect(await database.query(shapes.join(' UNION ALL '))).toEqual(Array(5).fill({ shape: 'array' }));
    });
  });

  test('the database refuses to change history, or to unbalance the books', async () => {
    await system.withDatabase(async (database) => {
      const tables = ['wallet', 'seeds', 'engine'].flatMap((schema) => [
        [`${schema}.events`, 'position'],
        [`${schema}.common_values`, 'list'],
      ]);
      for (const [table, column] of tables) {
        for (const change of [`UPDATE ${table} SET ${column} = DEFAULT`, `DELETE FROM ${table}`, `TRUNCATE ${table}`]) {
          await expect(database.query(change)).rejects.toThrow(`${table} is append-only`);
        }
      }
      const update = (set) => database.query(`UPDATE wallet.accounts SET ${set}`);
      await expect(update('available = available + 1')).rejects.toThrow('balanced');
      await expect(update('available = -1, house = house + available + 1')).rejects.toThrow('available_check');

      const copy = (schema, type) =>
        database.query(`INSERT INTO ${schema}.events (stream, version, type, time, data, ref)
          SELECT stream, version + 1000000, type, time, data, ref FROM ${schema}.events WHERE type = '${type}' LIMIT 1`);
      await expect(copy('wallet', 'croupier.bet.accepted.v1')).rejects.toThrow('events_once');
      await expect(copy('wallet', 'croupier.round.settled.v1')).rejects.toThrow('events_once');
      await expect(copy('seeds', 'croupier.nonce.drawn.v1')).rejects.toThrow('events_once');
    });
  });
});

async function allSettlements(from = '0') {
  const all = Object.assign([], { next: from });
  for (;;) {
    const { items, next } = SettlementPage.parse(
      (await system.api.call(`/v1/settlements?limit=3&after=${all.next}`)).body,
    );
    all.push(...items);
    all.next = next;
    if (items.length === 0) return all;
  }
}
