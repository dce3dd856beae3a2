/** The wallet service against a casino's own wallet, in both protocols. */
import { unitsOf } from '@croupier/money';
import { DICE, mines, net, untilAnswered } from '../support/api.js';
import { handOffering, standPat } from '../support/blackjack.js';
import { secretOf, useCasinos } from '../support/casino.js';
import { brandOn, units } from '../support/own-wallet.js';
import { onCluster, useSystem } from '../support/system.js';
import { cashOut, crash, ended, tableHost } from '../support/table-host.js';
import { eventually, times } from '../support/wait.js';

const system = useSystem({
  env: {
    CROUPIER_IDLE_SECONDS: '15',
    CROUPIER_TABLE_BETTING_MS: '5000',
    CROUPIER_TABLE_PAUSE_MS: '0',
    CROUPIER_TABLE_OUTAGE_MS: '60000',
  },
});
const startCasino = useCasinos();
const { deal, tableWith } = tableHost(system);
const secrets = [];

const SURE_WIN = { ...DICE, params: { target: '2.00', condition: 'above' } };
const GATE = { lateMs: 600_000 };

async function open(protocol, wallet = {}) {
  const casino = await startCasino({ protocol });
  secrets.push(secretOf(casino));
  const brand = await brandOn(system, casino, wallet);
  const sent = (kind) => casino.calls().filter((call) => call.kind === kind);
  return { casino, brand, sent, player: await brand.player() };
}

async function untilWon(player) {
  for (;;) {
    const { body } = await untilAnswered(() => player.bet(SURE_WIN));
    if (unitsOf(body.payout) > 0n) return body;
  }
}

describe.each(['softswiss', 'hub88'])('%s', (protocol) => {
  test('each round is one debit and one ending, with the balance of the wallet, and rounding makes and loses nothing', async () => {
    const { casino, brand, player } = await open(protocol);
    const rounds = [];
    for (let i = 0; i < 30; i++) {
      const { status, body } = await player.bet({ ...SURE_WIN, amount: '0.07' }, `bet ${i}`);
      expect([status, body.status, units(body.balance)]).toEqual([201, 'settled', units(casino.balanceOf(player.id))]);
      rounds.push(body);
    }
    const rest = await brand.tiesOut(player);
    expect(units(casino.balanceOf(player.id)) + rest).toBe(units('100') + net(rounds));
    // A win is 0.070714, so the wallet is paid 0.07, or 0.08 once enough has been left over.
    expect(brand.changesOf(player)).toEqual(expect.arrayContaining(['win 0.07', 'win 0.08']));
    expect(brand.changesOf(player).filter((change) => change === 'bet -0.07')).toHaveLength(30);

    const calls = casino.counts().calls;
    expect((await player.bet({ ...SURE_WIN, amount: '0.07' }, 'bet 3')).body).toEqual(rounds[3]);
    expect((await player.get(`rounds/${rounds[29].id}`)).body).toEqual(rounds[29]);
    expect((await player.bet({ ...DICE, amount: '0.015' })).body).toMatchObject({ status: 400, field: 'amount' });
    expect(casino.counts().calls).toBe(calls);
    const deposit = await brand.call(`players/${player.id}/deposits`, { amount: '1', currency: 'USD' });
    expect(deposit.body).toMatchObject({ code: 'forbidden' });
  });

  test('no nonce is drawn until the wallet has confirmed the stake, however often the bet is sent', async () => {
    const { casino, brand, sent, player } = await open(protocol, { timeoutMs: 15_000 });
    casino.setFaults(GATE);
    casino.failNext('answerLate', 'bet');
    const first = player.bet(DICE, 'once');
    await eventually(() => expect(sent('bet')).toHaveLength(1));
    const again = player.bet(DICE, 'once');
    expect((await player.bet({ ...DICE, amount: '2' }, 'once')).body.code).toBe('idempotency_conflict');
    expect((await player.get('seeds')).body.nextNonce).toBe(0);
    expect(casino.calls().map(({ kind }) => kind)).toEqual(['bet']);

    casino.release();
    await Promise.all([first, again]);
    expect((await untilAnswered(() => player.bet(DICE, 'once'))).body).toMatchObject({ status: 'settled', nonce: 0 });
    await brand.tiesOut(player);
    expect(new Set(sent('bet').map(({ id }) => id)).size).toBe(1);
  });

  test('a refusal for want of funds is final, and needs no rollback', async () => {
    const { casino, sent, player } = await open(protocol);
    const big = { ...DICE, amount: '101' };
    expect((await player.bet(big, 'big')).body).toMatchObject({ status: 402, code: 'insufficient_funds' });
    casino.setBalance(player.id, 'USD', '500');
    expect((await player.bet(big, 'big')).status).toBe(402);
    expect([sent('bet').length, sent('rollback').length]).toEqual([1, 0]);
  });

  test('a debit whose outcome is unknown is retried under its id, and then rolled back until that is acknowledged', async () => {
    const { casino, brand, sent, player } = await open(protocol);
    casino.failNext('dropAfter', 'bet');
    expect((await player.bet()).body.status).toBe('settled');
    expect(sent('bet').map(({ id }) => id)).toEqual([sent('bet')[0].id, sent('bet')[0].id]);

    const other = await brand.player();
    casino.setFaults({ dropAfter: 1, only: ['bet', 'rollback'] });
    expect((await untilAnswered(() => other.bet(DICE, 'lost'))).body).toMatchObject({ status: 424 });
    await eventually(() => expect(sent('rollback').length).toBeGreaterThan(1));
    casino.setFaults({});
    await eventually(async () => expect((await brand.call('wallet-calls')).body.items).toEqual([]));
    expect(brand.changesOf(other)).toEqual(['bet -1', 'rollback 1']);
    expect((await other.bet(DICE, 'lost')).body.code).toBe('wallet_unavailable');
    expect((await other.get('seeds')).body.nextNonce).toBe(0);
    await brand.tiesOut(other);
  });

  test('a stake that is confirmed after an exclusion is given back unplayed', async () => {
    const { casino, brand, sent, player } = await open(protocol, { timeoutMs: 15_000 });
    casino.setFaults(GATE);
    casino.failNext('answerLate', 'bet');
    const bet = untilAnswered(() => player.bet(DICE, 'racing'));
    await eventually(() => expect(sent('bet')).toHaveLength(1));
    expect((await player.post('exclusions', { until: null })).status).toBe(201);
    casino.release();
    expect((await bet).body.code).toBe('self_excluded');
    await eventually(() => expect(brand.changesOf(player)).toEqual(['bet -1', 'rollback 1']));
  });

  test('a win that is refused is shown to staff and in the metrics, and is paid when they retry it', async () => {
    const { casino, brand, player } = await open(protocol);
    casino.setFaults({ refuseWins: true });
    const won = await untilWon(player);
    const call = await eventually(async () => {
      const found = (await brand.call('wallet-calls')).body.items.find(({ roundId }) => roundId === won.id);
      expect(found).toMatchObject({ playerId: player.id, kind: 'credit', amount: '1.010000', status: 'refused' });
      return found;
    });
    const wallet = onCluster ? system.manifest.probes['wallet-1'] : system.api.urls[0];
    const refused = new RegExp(`croupier_wallet_calls_refused\\{[^}]*brand="${brand.id}"[^}]*\\} [1-9]`);
    await eventually(async () => expect(await (await fetch(`${wallet}/metrics`)).text()).toMatch(refused));

    casino.setFaults({});
    const { items } = (await brand.call('wallet-calls')).body;
    expect(items).toContainEqual(call);
    for (const { id } of items) expect((await brand.call(`wallet-calls/${id}/retries`, {})).status).toBeLessThan(300);
    await brand.tiesOut(player);
    expect(brand.changesOf(player)).toContain('win 1.01');
  });

  test('doubles, splits and insurance are debited, rounded up to the wallet, and a refused one leaves the hand open', async () => {
    const { casino, brand, player } = await open(protocol);
    const small = Object.assign(Object.create(player), { bet: (bet) => player.bet({ ...bet, amount: '0.05' }) });
    for (const move of [{ type: 'double' }, { type: 'split' }, { type: 'insurance', take: true }]) {
      const { body } = await player.act(await handOffering(small, move.type), move);
      expect(body.totalStake).toBe(move.take ? '0.075000' : '0.100000');
      await standPat(player, body);
    }
    expect(brand.changesOf(player)).toContain('bet -0.03');

    const hand = await handOffering(small, 'double');
    casino.bar(player.id, 'limit-reached');
    expect((await player.act(hand, { type: 'double' })).body).toMatchObject({ code: 'limit_reached' });
    expect((await standPat(player, (await player.get(`rounds/${hand.id}`)).body)).totalStake).toBe('0.050000');
    await brand.tiesOut(player);
    expect(new Set(casino.calls().map(({ token }) => token))).toEqual(new Set([`token of ${player.id}`]));
  });
});

test('a player who is owed 100 calls is refused more bets, and other players are not', async () => {
  const { casino, brand, player } = await open('hub88');
  casino.setFaults({ refuseWins: true });
  for (let i = 0; i < 4; i++)
    expect((await times(25, () => player.bet())).map(({ status }) => status)).toEqual(Array(25).fill(201));
  expect((await player.bet()).body.code).toBe('wallet_unavailable');
  expect((await (await brand.player()).bet()).status).toBe(201);
});

test('a wallet that is down gets refusals that are sent nowhere, while another brand plays on, and is tried again by itself', async () => {
  const [{ casino, brand, player }, other] = [await open('softswiss', { timeoutMs: 500 }), await open('softswiss')];
  casino.setFaults({ silent: true });
  const refusals = await times(8, (i) => untilAnswered(() => player.bet(DICE, `silent ${i}`)));
  expect(new Set(refusals.map(({ body }) => body.code))).toEqual(new Set(['wallet_unavailable']));
  const quick = await times(8, () => player.bet());
  expect(quick.filter(({ body }) => /not answering/.test(body.detail)).length).toBeGreaterThan(4);
  expect((await other.player.bet()).body.status).toBe('settled');

  casino.setFaults({});
  await eventually(async () => expect((await player.bet()).body.status).toBe('settled'));
  await brand.tiesOut(player);
});

test('a win outlives a kill of the wallet service, and an idle round is paid after its token has expired', async () => {
  const { casino, brand, player } = await open('hub88');
  const idle = await player.survivedOnce();
  const untouched = await brand.player();
  const { body: unplayed } = await untouched.bet(mines({ mines: 3 }));
  casino.setFaults({ dropAfter: 0.5, failBefore: 0.5, only: ['win'] });
  await untilWon(player);
  casino.bar(player.id, 'token-expired');
  await system.crash(/wallet/);
  casino.setFaults({});
  await eventually(async () => expect((await player.get(`rounds/${idle.id}`)).body.endReason).toBe('idle'));
  await eventually(async () => expect((await untouched.get(`rounds/${unplayed.id}`)).body.status).toBe('void'));
  await brand.tiesOut(player);
  // Its board was drawn, so the stake comes back as a win.
  await eventually(() => expect(brand.changesOf(untouched)).toEqual(['bet -1', 'win 1']));
});

test('a bet at a table is debited and paid, and one that is confirmed too late is rolled back', async () => {
  const { casino, brand, sent, player } = await open('softswiss', { timeoutMs: 15_000 });
  const [late, slider] = [await brand.player(), await brand.player()];
  const { number } = await deal([[1.3, 1.4]]);
  const { body: bet } = await player.bet(crash());
  casino.setFaults(GATE);
  casino.failNext('answerLate', 'bet');
  const missed = untilAnswered(() => late.bet(crash(), 'late'));
  await eventually(() => expect(sent('bet')).toHaveLength(2));
  await tableWith({ number, phase: 'running' });
  casino.release();
  await eventually(async () => expect((await cashOut(player, bet)).body.status).toBe('settled'));
  expect((await missed).body).toMatchObject({ status: 'void', endReason: 'late', balance: '100.000000' });
  expect(brand.changesOf(late)).toEqual(['bet -1', 'rollback 1']);

  await deal([[2, 3]], 'slide');
  await ended(slider, (await slider.bet({ ...crash({ target: '1.50' }), game: 'slide' })).body);
  for (const each of [player, late, slider]) await brand.tiesOut(each);
  expect(brand.changesOf(slider)).toEqual(['bet -1', 'win 1.5']);
});

test('all of it replays and reconciles, and no event, log or answer has a secret or a session token', async () => {
  const { events } = await system.audit();
  expect(events.filter(({ type }) => type === 'croupier.debit.reversed.v1').length).toBeGreaterThan(3);
  const said = [JSON.stringify(events), system.logs, ...system.api.transcript].join('\n');
  const lines = secrets.map((secret) => secret.split('\n')[1] ?? secret);
  expect([...lines, 'token of player'].filter((secret) => said.includes(secret))).toEqual([]);
  const stored = await system.withDatabase((database) => database.query('SELECT * FROM wallet.brands'));
  expect(stored.filter(({ sealed_secret }) => sealed_secret)).toHaveLength(secrets.length);
  expect(lines.filter((secret) => JSON.stringify(stored).includes(secret))).toEqual([]);
  expect(await system.onStore('reconcile')).toMatchObject({ ok: true, differences: [] });
});
