/** What free rounds do to the money: in our ledger, and in a brand's own wallet. */
import { unitsOf } from '@croupier/money';
import { DICE, mines, usd } from '../support/api.js';
import { useCasinos } from '../support/casino.js';
import { brandOn, units } from '../support/own-wallet.js';
import { useSystem } from '../support/system.js';
import { eventually, times } from '../support/wait.js';

const system = useSystem({ env: { CROUPIER_IDLE_SECONDS: '4' } });
const startCasino = useCasinos();

const asOperator = (path, body = undefined, key = undefined) => system.api.call(`/v1/${path}`, { body, key });
const inMs = (ms) => new Date(Date.now() + ms).toISOString();
const TERMS = { games: ['dice', 'mines'], rounds: 5, amount: '1', currency: 'USD', expiresAt: inMs(3_600_000) };
const paid = (rounds) => rounds.reduce((sum, { payout }) => sum + unitsOf(payout), 0n);

async function grant(player, terms = {}, call = asOperator, key = undefined) {
  const { status, body } = await call(`players/${player.id}/free-rounds`, { ...TERMS, ...terms }, key);
  expect(status).toBe(201);
  const now = async () => (await call(`players/${player.id}/free-rounds`)).body.items.find(({ id }) => id === body.id);
  return { ...body, now, spend: (bet = DICE) => player.bet({ ...bet, freeRoundsId: body.id }) };
}

test('racing bets spend each round once, take nothing from the player, and stay apart from cash turnover', async () => {
  const player = await system.api.player('0.5');
  await player.post('limits', { kind: 'stake', period: 'day', currency: 'USD', amount: '0.1' });
  const free = await grant(player);
  const answers = await times(12, () => free.spend());
  const rounds = answers.filter(({ status }) => status === 201).map(({ body }) => body);
  expect(rounds.map(({ nonce }) => nonce).sort()).toEqual([0, 1, 2, 3, 4]);
  expect(answers.filter(({ body }) => body.code === 'free_rounds_unavailable')).toHaveLength(7);
  expect(await player.balance()).toEqual({ available: usd(1) / 2n + paid(rounds), inPlay: 0n });
  expect(await free.now()).toMatchObject({ status: 'played', remaining: 0, played: 5 });
  expect(unitsOf((await free.now()).won)).toBe(paid(rounds));

  const { items } = (await asOperator(`settlements?playerId=${player.id}`)).body;
  expect(items).toEqual(Array(5).fill(expect.objectContaining({ stake: '0.000000', freeStake: '1.000000' })));
});

test('a grant is for its player, games, stake and currency alone', async () => {
  const [player, other] = await times(2, () => system.api.player());
  const free = await grant(player);
  const refusals = await Promise.all([
    other.bet({ ...DICE, freeRoundsId: free.id }),
    free.spend({ game: 'limbo', amount: '1', currency: 'USD', params: { target: '2' } }),
    free.spend({ ...DICE, amount: '2' }),
    free.spend({ ...DICE, currency: 'EUR' }),
  ]);
  expect(refusals.map(({ body }) => [body.code, body.field])).toEqual(
    ['freeRoundsId', 'game', 'amount', 'currency'].map((field) => ['free_rounds_unavailable', field]),
  );
  expect((await free.now()).remaining).toBe(5);
});

test('an excluded player can neither spend free rounds nor be given more', async () => {
  const player = await system.api.player();
  const free = await grant(player);
  await player.post('exclusions', { until: null });
  expect((await free.spend()).body.code).toBe('self_excluded');
  expect((await asOperator(`players/${player.id}/free-rounds`, TERMS)).body.code).toBe('self_excluded');
});

test("a free round's win makes no room under a loss limit", async () => {
  const player = await system.api.player('100');
  await player.post('limits', { kind: 'loss', period: 'day', currency: 'USD', amount: '1' });
  const free = await grant(player);
  const likely = { ...DICE, params: { target: '2.00', condition: 'above' } };
  expect(paid((await times(5, () => free.spend(likely))).map(({ body }) => body))).toBeGreaterThan(usd(1));
  expect((await player.bet({ ...DICE, amount: '2' })).body.code).toBe('limit_reached');
});

test("an id that a brand's wallet will be told goes to one of two players who race for it", async () => {
  const brand = await brandOn(system, await startCasino({ protocol: 'softswiss' }));
  const players = await times(2, () => brand.player());
  const answers = await Promise.all(players.map(({ id }) => brand.call(`players/${id}/free-rounds`, TERMS, 'welcome')));
  expect(answers.map(({ body }) => body.detail ?? body.status).sort()).toEqual([
    'active',
    'the id was used for another player',
  ]);
});

test('a void free round pays no cash, and gives the round back', async () => {
  const player = await system.api.player('1');
  const free = await grant(player, { rounds: 1 });
  const { body: round } = await free.spend(mines({ mines: 3 }));
  await eventually(async () => expect((await player.get(`rounds/${round.id}`)).body.status).toBe('void'));
  expect((await player.get(`rounds/${round.id}`)).body.payout).toBe('0.000000');
  expect(await player.balance()).toEqual({ available: usd(1), inPlay: 0n });
  expect(await free.now()).toMatchObject({ status: 'active', remaining: 1 });
});

test("Hub88's wallet hears of each free round, and is paid each win", async () => {
  const casino = await startCasino({ protocol: 'hub88' });
  const brand = await brandOn(system, casino);
  const player = await brand.player('0');
  const free = await grant(player, {}, brand.call, 'reward-1');
  const rounds = (await times(8, () => free.spend())).flatMap(({ status, body }) => (status === 201 ? body : []));
  expect(rounds).toHaveLength(5);
  await brand.tiesOut(player);
  expect(units(casino.balanceOf(player.id))).toBe(paid(rounds));
  expect(new Set(casino.transactions().flatMap(({ kind, reward }) => (kind === 'bet' ? reward : [])))).toEqual(
    new Set(['reward-1']),
  );
});

test('a SOFTSWISS wallet is paid the total once, when the grant is played out, cancelled or expired', async () => {
  const casino = await startCasino({ protocol: 'softswiss' });
  const brand = await brandOn(system, casino);
  const likely = { ...DICE, params: { target: '2.00', condition: 'above' } };
  for (const ending of ['played', 'cancelled', 'expired']) {
    const player = await brand.player();
    casino.expectFreeSpins(ending, player.id);
    const free = await grant(
      player,
      { rounds: 3, ...(ending === 'expired' && { expiresAt: inMs(8_000) }) },
      brand.call,
      ending,
    );
    const rounds = (await times(2, () => free.spend(likely))).map(({ body }) => body);
    expect(rounds.map(({ balance }) => balance)).toEqual(['100.000000', '100.000000']);
    // A cash round's ending must not carry the grant's winnings out with it.
    const { body: cash } = await player.bet(likely);
    expect(units(casino.balanceOf(player.id))).toBe(usd(99) + unitsOf(cash.payout) - (unitsOf(cash.payout) % 10_000n));

    if (ending === 'played') rounds.push((await free.spend(likely)).body);
    if (ending === 'cancelled') await brand.call(`free-rounds/${free.id}/cancellations`, {});
    await eventually(() => expect(brand.changesOf(player).at(-1)).toMatch(/^free-spins/));
    const rest = await brand.tiesOut(player);
    expect(units(casino.balanceOf(player.id)) + rest).toBe(usd(99) + paid([cash, ...rounds]));
    expect(await free.now()).toMatchObject({ status: ending, remaining: 0 });
    expect((await free.spend(likely)).body.code).toBe('free_rounds_unavailable');
  }
  expect(casino.calls().filter(({ kind }) => kind === 'free-spins')).toHaveLength(3);
});

test('all of it replays and reconciles, and the grants can be rebuilt', async () => {
  await system.audit();
  expect(await system.onStore('reconcile')).toMatchObject({ ok: true, differences: [] });
  await system.withDatabase((database) => database.query('DELETE FROM wallet.grants'));
  expect(await system.onStore('rebuild')).toMatchObject({ ok: true, rebuilt: { 'wallet.grants': 10 } });
});
