import { DICE, mines, net, usd } from '../support/api.js';
import { drawOf } from '../support/outsider.js';
import { useSystem } from '../support/system.js';
import { sleep, times } from '../support/wait.js';

// On the cluster there are two of each service, and calls alternate between the gateways.
const system = useSystem({ replicas: 2 });

const withStatus = (answers, status) => answers.filter((answer) => answer.status === status);

test('50 bets of 1 at once on a balance of 10 never overdraw', async () => {
  const player = await system.api.player('10');
  const longShot = { ...DICE, params: { target: '0.01', condition: 'below' } };
  const answers = await times(50, () => player.bet(longShot));
  const rounds = withStatus(answers, 201).map(({ body }) => body);

  expect(rounds.length + withStatus(answers, 402).length).toBe(50);
  // One bet in 10,001 wins, and its prize can fund more.
  if (rounds.every(({ multiplier }) => multiplier === '0')) expect(rounds).toHaveLength(10);
  expect(await player.balance()).toEqual({ available: usd(10) + net(rounds), inPlay: 0n });
  expect(rounds.map(({ nonce }) => nonce).sort((a, b) => a - b)).toEqual([...rounds.keys()]);
});

test('withdrawals racing bets never overdraw', async () => {
  const player = await system.api.player('10');
  const [bets, withdrawals] = await Promise.all([times(20, () => player.bet()), times(20, () => player.withdraw('1'))]);
  const left = usd(10) + net(withStatus(bets, 201).map(({ body }) => body)) - usd(withStatus(withdrawals, 201).length);
  expect(left).toBeGreaterThanOrEqual(0n);
  expect(await player.balance()).toEqual({ available: left, inPlay: 0n });
});

test('one bet sent 20 times at once is one round', async () => {
  const player = await system.api.player('10');
  const answers = await times(20, () => player.bet(DICE, 'the one key'));
  expect(answers[0].status).toBe(201);
  expect(answers).toEqual(Array(20).fill(answers[0]));
  expect(await player.history()).toEqual([answers[0].body]);
  expect((await player.get('seeds')).body.nextNonce).toBe(1);
  expect((await player.balance()).available).toBe(usd(10) + net([answers[0].body]));
});

test("a new player's first deposit sent 20 times at once is paid once", async () => {
  const player = await system.api.player('');
  await times(20, () => player.deposit('7', 'USD', 'the one key'));
  expect((await player.balance()).available).toBe(usd(7));
});

test('of 10 Mines bets at once, one opens', async () => {
  const player = await system.api.player('10');
  const answers = await times(10, () => player.bet(mines({ mines: 3 })));
  expect([withStatus(answers, 201).length, withStatus(answers, 409).length]).toEqual([1, 9]);
});

test('a cash-out racing a reveal has one winner', async () => {
  await times(20, async (i) => {
    const player = await system.api.player();
    const round = await player.survivedOnce();
    const moves = [{ type: 'cashout' }, { type: 'reveal', tile: 1 }];
    if (i % 2) moves.reverse();
    const answers = await Promise.all(moves.map((move) => player.act(round, move)));

    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    const winner = answers.findIndex(({ status }) => status === 200);
    const { items } = (await player.get(`rounds/${round.id}/events`)).body;
    expect(items.filter(({ data }) => data.step === 1).map(({ data }) => data.action)).toEqual([moves[winner]]);
    await player.finish(answers[winner].body);
    expect(await player.balance()).toEqual({ available: usd(100) + net(await player.history()), inPlay: 0n });
  });
});

test('an open Mines round holds its seed back, and a settled one never does', async () => {
  const player = await system.api.player();
  for (let i = 0; i < 5; i++) {
    const round = await player.survivedOnce();
    const refusals = await times(5, () => player.rotate());
    expect(refusals.map(({ body }) => [body.status, body.code])).toEqual(Array(5).fill([409, 'round_open']));
    expect((await player.get(`seeds/${round.serverSeedHash}`)).body).not.toHaveProperty('serverSeed');
    await player.finish(round);
    expect((await player.rotate()).status).toBe(201);
  }
});

test('a rotation racing a Mines bet never reveals the seed of the open board', async () => {
  await times(20, async (i) => {
    const player = await system.api.player();
    await player.bet();
    const { nextServerSeedHash } = (await player.get('seeds')).body;
    const [{ body: round }, rotation] = await Promise.all([
      sleep(i % 2 ? 0 : 5 * i).then(() => player.bet(mines({ mines: 3 }))),
      sleep(i % 2 ? 5 * i : 0).then(() => player.post('seeds/rotations', { clientSeed: 'x', nextServerSeedHash })),
    ]);
    expect([round.status, rotation.status]).toEqual(['open', round.serverSeedHash === nextServerSeedHash ? 201 : 409]);
    expect((await player.get(`seeds/${round.serverSeedHash}`)).body).not.toHaveProperty('serverSeed');
  });
});

test('rotations racing dice bets reveal each seed after its last round, and exports meanwhile replay clean', async () => {
  const player = await system.api.player('10000');
  const [rounds, revealed] = [[], new Map()];
  let racing = true;
  // Pauses grow with the step's own time, or on a slow machine a bet would be in play at every rotation.
  const whileRacing = async (step) => {
    for (let i = 0; racing; i++) {
      const startedAt = performance.now();
      await step();
      await sleep((performance.now() - startedAt) * (i % 5));
    }
  };
  const rotate = async () => {
    const { status, body } = await player.rotate();
    expect([201, 409]).toContain(status);
    if (status === 201) revealed.set(body.revealed.serverSeedHash, body.revealed);
  };
  const race = Promise.all([
    times(3, () => whileRacing(async () => rounds.push((await player.bet()).body))),
    times(2, () => whileRacing(rotate)),
  ]);
  try {
    for (let audits = 0; audits < 3 || (revealed.size < 5 && audits < 30); audits++) await system.audit();
  } finally {
    racing = false;
    await race;
  }
  await rotate();

  expect(revealed.size).toBeGreaterThan(5);
  for (const [hash, { serverSeed, rounds: count }] of revealed) {
    const own = rounds.filter((round) => round.serverSeedHash === hash).sort((a, b) => a.nonce - b.nonce);
    expect(own.map(({ nonce }) => nonce)).toEqual([...Array(count).keys()]);
    for (const round of own) expect(round.draw).toEqual(drawOf(serverSeed, round));
  }
  expect(rounds.filter((round) => !revealed.has(round.serverSeedHash))).toEqual([]);
  await system.audit();
});
