import { randomUUID } from 'node:crypto';
import { Api, DICE, mines, untilAnswered } from '../support/api.js';
import { useSystem } from '../support/system.js';
import { CASH_OUT, cashOut, crash, ended, tableHost } from '../support/table-host.js';
import { eventually, times } from '../support/wait.js';

const system = useSystem({
  shards: 2,
  env: { CROUPIER_REPLY_TIMEOUT_MS: '4000', CROUPIER_TABLE_BETTING_MS: '6000', CROUPIER_TABLE_OUTAGE_MS: '60000' },
});

const ask = (path, body = undefined, api = system.api, key = randomUUID()) => api.call(`/v1/${path}`, { body, key });
const change = (path, body, api = system.api, key = randomUUID()) => untilAnswered(() => ask(path, body, api, key));
const bet = (player, request = DICE, key = randomUUID()) => untilAnswered(() => player.bet(request, key));
const shardIn = ({ token }) => JSON.parse(Buffer.from(token.split('.')[1], 'base64url')).shard;
const session = async (playerId = randomUUID(), api = system.api) => (await change('sessions', { playerId }, api)).body;

async function weigh(first, second) {
  // At least one shard must take players at all times.
  for (const [shard, weight] of first > 0
    ? [
        [1, first],
        [2, second],
      ]
    : [
        [2, second],
        [1, first],
      ])
    expect((await change(`shards/${shard}`, { weight })).status).toBeLessThan(300);
}

async function withGateway(work) {
  const gateway = await system.serveAnother('gateway');
  try {
    return await work(Object.assign(new Api(system.api.operatorKey, system.api.contract), { urls: [gateway.url] }));
  } finally {
    await gateway.stop();
  }
}

const gatewayPids = () => Object.entries(system.manifest.pids).filter(([name]) => name.includes('gateway'));
let firstPids;
beforeAll(() => (firstPids = gatewayPids()));

/** A player of each shard. */
let one, two;

test('a shard of weight 0 takes no new player, and a placed player stays', async () => {
  await weigh(1, 0);
  one = await system.api.player('1000');
  expect((await times(10, () => session())).map(shardIn)).toEqual(Array(10).fill(1));
  await weigh(0, 1);
  two = await system.api.player('1000');
  expect((await times(10, () => session())).map(shardIn)).toEqual(Array(10).fill(2));
  expect([shardIn(await session(one.id)), shardIn(await session(two.id))]).toEqual([1, 2]);

  const accountsOn = (shard) =>
    system.withDatabase((database) => database.query('SELECT player_id FROM wallet.accounts'), shard);
  expect([await accountsOn(1), await accountsOn(2)]).toEqual([[{ player_id: one.id }], [{ player_id: two.id }]]);
});

test('two gateways that meet new players at once agree, and the players divide by weight', async () => {
  await weigh(1, 3);
  const pairs = await withGateway((other) =>
    times(200, async (i) => (await Promise.all([session(`new-${i}`), session(`new-${i}`, other)])).map(shardIn)),
  );
  expect(pairs.filter(([here, there]) => here !== there)).toEqual([]);
  // 150 are expected, and the bounds are over five standard deviations away.
  const onSecond = pairs.filter(([shard]) => shard === 2).length;
  expect([onSecond > 115, onSecond < 185]).toEqual([true, true]);
});

test('staff find what is on either shard by its id, and a period closes on both', async () => {
  const rounds = [await one.finish(await one.survivedOnce()), await two.finish(await two.survivedOnce())];
  for (const round of rounds) {
    expect((await ask(`rounds/${round.id}`)).body).toEqual(round);
    expect((await ask(`rounds/${round.id}/events`)).body.items[0].type).toBe('croupier.round.started.v1');
    expect((await ask(`players/${round.playerId}/balances`)).body.items[0].available).toBe(round.balance);
  }
  expect((await ask('rounds?limit=200')).body.items).toEqual(expect.arrayContaining(rounds));
  expect([(await ask(`rounds/${randomUUID()}`)).status, (await one.get(`rounds/${rounds[1].id}`)).status]).toEqual([
    404, 404,
  ]);
  await change('seeds/retirements', {});
  await eventually(async () => expect((await ask('seeds/retirements')).body.remaining).toBe(0));
  for (const { serverSeedHash } of rounds) expect((await ask(`seeds/${serverSeedHash}`)).body.status).toBe('revealed');
});

test('while a shard is frozen, the other is served as usual; and a control made then holds on it from its first bet', async () => {
  await weigh(1, 3);
  const { body: round } = await bet(one);
  await system.whileFrozen(2, async () => {
    const stuck = two.bet(DICE, 'while frozen');
    expect((await times(20, () => one.bet())).map(({ status }) => status)).toEqual(Array(20).fill(201));
    expect((await ask(`rounds/${round.id}`)).body).toEqual(round);
    expect((await system.api.call('/health/ready')).status).toBe(200);
    const [waiting, unknown, report] = await Promise.all([
      stuck,
      ask(`rounds/${randomUUID()}`),
      ask('seeds/retirements'),
    ]);
    expect([waiting.status, unknown.status, report.status]).toEqual([202, 503, 503]);
    expect(unknown.text + report.text).not.toMatch(/shard/i);
    expect((await times(10, () => session())).map(shardIn)).toEqual(Array(10).fill(1));

    expect((await ask('suspensions', { game: 'mines', suspended: true })).status).toBe(201);
    expect((await two.bet(mines({ mines: 1 }), 'stamped')).status).toBe(202);
  });
  expect((await bet(two, mines({ mines: 1 }), 'stamped')).body.code).toBe('suspended');
  expect((await bet(two, DICE, 'while frozen')).body.status).toBe('settled');
  await change('suspensions', { game: 'mines', suspended: false });
});

test('while the first shard is down, known players play on, also through a gateway that starts then', async () => {
  await weigh(0, 1);
  const brand = await system.api.brand();
  const [branded, revoked] = [await brand.api.player(), await system.api.player()];
  await change(`players/${revoked.id}/revocations`, {});
  await system.whileFrozen(1, async () => {
    expect((await two.finish(await two.survivedOnce())).status).toBe('settled');
    await withGateway(async (api) => {
      const betWith = ({ token }) => api.call('/v1/rounds', { token, body: DICE });
      expect((await api.call('/v1/games', { token: branded.token })).status).toBe(200);
      expect([(await betWith(two)).status, (await betWith(revoked)).body.code]).toEqual([201, 'token_revoked']);
      const asBrand = api.as(brand.key);
      expect(
        (await ask(`players/${branded.id}/deposits`, { amount: '1', currency: 'USD' }, asBrand)).body.balance,
      ).toBe('101.000000');
      expect((await betWith(await session(branded.id, asBrand))).body).toMatchObject({
        status: 'settled',
        brand: brand.id,
      });
      const needFirst = await Promise.all([betWith(one), ask('sessions', { playerId: 'newcomer' }, api)]);
      expect(needFirst.map(({ status }) => status)).toEqual([503, 503]);
    });
  });
  expect((await bet(one)).body.status).toBe('settled');
});

test('all players share one Crash table, and a player of the second shard cashes out there', async () => {
  const { number } = await tableHost(system).deal([[1.8, 1.9]]);
  const [stays, leaves] = (await Promise.all([bet(one, crash()), bet(two, crash())])).map(({ body }) => body);
  expect([stays, leaves]).toMatchObject(Array(2).fill({ status: 'open', table: { number } }));
  expect([stays.seat, leaves.seat].sort()).toEqual([1, 2]);
  await eventually(async () => expect((await two.get(`rounds/${leaves.id}`)).body.actions).toEqual([CASH_OUT]));
  const { body: paid } = await cashOut(two, leaves);
  expect([paid.status, Number(paid.payout)]).toEqual(['settled', Number(paid.multiplier)]);
  expect(Number(paid.payout)).toBeGreaterThanOrEqual(1);
  expect((await two.get('balances')).body.items).toEqual([
    { currency: 'USD', available: paid.balance, inPlay: '0.000000' },
  ]);
  expect((await ended(one, stays)).payout).toBe('0.000000');
  expect(await two.history('game=crash')).toMatchObject([{ id: leaves.id, payout: paid.payout }]);
  expect((await ask(`rounds/${leaves.id}/events`)).body.items).not.toEqual([]);
});

test('after all of that, the logs replay as one, and the gateway has never had to start again', async () => {
  await system.audit();
  expect(gatewayPids()).toEqual(firstPids);
});
