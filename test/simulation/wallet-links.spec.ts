import { openLink } from '@croupier/brand-wallet';
import { forkCasinoWallet } from '@croupier/casino-wallet';
import { randomUUID } from 'node:crypto';
import { secretOf, useCasinos } from '../support/casino.js';
import { eventually } from '../support/wait.js';

const startCasino = useCasinos();
const links = [];
afterAll(() => Promise.all(links.map((link) => link.close())));

const ANN = { playerId: 'ann', currency: 'USD', token: 'session-1', game: 'dice' };
const debit = (amount = '1.500000', more = {}) =>
  ({ ...ANN, kind: 'debit', id: randomUUID(), roundId: randomUUID(), amount, ...more }) as const;
const credit = (bet, amount) => ({ ...bet, kind: 'credit', id: randomUUID(), debitId: bet.id, amount });
const rollback = (bet) => ({ ...bet, kind: 'rollback', id: randomUUID(), debitId: bet.id, endsRound: true });
const refusal = (code) => ({ outcome: 'refused', problem: { code, detail: expect.any(String) } });

function linkTo(casino, settings = {}, secret = secretOf(casino)) {
  const link = openLink({ ...casino.settings, ...settings }, secret);
  links.push(link);
  return link;
}

describe.each(['softswiss', 'hub88'] as const)('%s', (protocol) => {
  const isHub88 = protocol === 'hub88';
  let casino, link;
  beforeAll(async () => (casino = await startCasino({ protocol, decimals: 4 })));
  beforeEach(() => {
    casino.setFaults({});
    casino.bar('ann');
    casino.setBalance('ann', 'USD', '10');
    link = linkTo(casino, { timeoutMs: 15_000 });
  });

  test('a bet and its win move the balance once, however often they are sent', async () => {
    const bet = debit();
    const taken = { outcome: 'confirmed', walletBalance: '8.500000', ...(!isHub88 && { walletId: 'w1' }) };
    expect([await link.send(bet), await link.send(bet)]).toEqual([taken, taken]);
    expect(casino.openRounds()).toEqual([bet.roundId]);
    const win = credit(bet, '2.970100');
    await link.send(win);
    expect(await link.send(win)).toMatchObject({ outcome: 'confirmed', walletBalance: '11.470100' });
    expect(casino.openRounds()).toEqual([]);
    expect(casino.transactions()).toMatchObject([
      { kind: 'bet', id: bet.id, token: 'session-1', game: 'dice', change: '-1.5000' },
      { kind: 'win', id: win.id, roundId: bet.roundId, change: '2.9701' },
    ]);
    expect(await link.balance(ANN, 2)).toEqual({ outcome: 'confirmed', walletBalance: '11.47' });
  });

  test('a credit of zero closes the round', async () => {
    const bet = debit();
    await link.send(bet);
    expect(await link.send(credit(bet, '0.000000'))).toMatchObject({ walletBalance: '8.500000' });
    expect(casino.calls().at(-1).kind).toBe(isHub88 ? 'win' : 'finish');
    expect(casino.openRounds()).not.toContain(bet.roundId);
  });

  test('amounts beyond a double are exact both ways', async () => {
    casino.setBalance('ann', 'USD', '90000000000000.0003');
    expect(await link.send(debit('80000000000000.000100'))).toMatchObject({ walletBalance: '10000000000000.000200' });
  });

  test('an amount finer than the wallet is refused unsent, and never rounded', async () => {
    const { calls } = casino.counts();
    expect(link.decimalsOf('USD')).toBe(4);
    expect(await link.send(debit('1.000010'))).toEqual(refusal('wallet_refused'));
    expect(casino.counts().calls).toBe(calls);
  });

  test("a win from before the brand's decimals were lowered is still sent whole", async () => {
    const bet = debit();
    await link.send(bet);
    const lowered = linkTo(casino, { decimals: 2 });
    expect(await lowered.send(credit(bet, '0.198000'))).toMatchObject({
      outcome: 'confirmed',
      walletBalance: '8.698000',
    });
  });

  test('only a refusal that the protocol vouches for is one', async () => {
    expect(await link.send(debit('10.000100'))).toEqual(refusal('insufficient_funds'));
    casino.bar('ann', 'limit-reached');
    expect(await link.send(debit())).toEqual(refusal('limit_reached'));
    casino.bar('ann', 'player-disabled');
    const needsRollback = { outcome: 'unknown', cause: 'it answered RS_ERROR_USER_DISABLED', isFinal: true };
    expect(await link.send(debit())).toEqual(isHub88 ? needsRollback : refusal('wallet_refused'));
  });

  test.each(['failBefore', 'failAfter', 'dropAfter'])(
    'after %s the outcome is unknown, and a rollback mends it',
    async (mishap) => {
      const bet = debit();
      casino.failNext(mishap, 'bet');
      expect(await link.send(bet)).toEqual({ outcome: 'unknown', cause: expect.any(String) });
      expect(casino.balanceOf('ann')).toBe(mishap === 'failBefore' ? '10.0000' : '8.5000');
      expect(await link.send(rollback(bet))).toMatchObject({ outcome: 'confirmed', walletBalance: '10.000000' });
    },
  );

  test('a bet that is applied after its rollback takes nothing', async () => {
    const bet = debit();
    casino.setFaults({ applyLate: 1, lateMs: 600_000, only: ['bet'] });
    const late = link.send(bet);
    await eventually(() => expect(casino.calls().at(-1).id).toBe(bet.id));
    expect(await link.send(rollback(bet))).toEqual({ outcome: 'confirmed', walletBalance: '10.000000' });
    casino.release();
    expect((await late).outcome).not.toBe('confirmed');
    expect(casino.balanceOf('ann')).toBe('10.0000');
  });

  test('a win that is refused is refused for good', async () => {
    const bet = debit();
    await link.send(bet);
    casino.setFaults({ refuseWins: true });
    expect(await link.send(credit(bet, '3.000000'))).toEqual(refusal('wallet_refused'));
  });

  test('free rounds take no stake', async () => {
    const bet = debit('1.000000', { freeRounds: 'grant-1' });
    const total = { ...ANN, kind: 'free-total', id: randomUUID(), freeRounds: 'grant-1', amount: '2.000000' };
    casino.expectFreeSpins('grant-1', 'ann');
    expect(link.totalsFreeRounds).toBe(!isHub88);
    const outcomes = [await link.send(bet), await link.send(credit(bet, '2.000000')), await link.send(total)];
    expect(outcomes.map(({ outcome }) => outcome === 'confirmed')).toEqual([isHub88, isHub88, !isHub88]);
    expect(casino.balanceOf('ann')).toBe('12.0000');
    if (isHub88) expect(casino.transactions().at(-2)).toMatchObject({ amount: '1.0000', reward: 'grant-1' });
  });

  test('while the wallet does not listen, a bet is refused unsent and a win stays owed', async () => {
    await casino.halt();
    const bet = debit();
    for (let i = 0; i < 4; i++) expect(await link.send(bet)).toEqual(refusal('wallet_unavailable'));
    const failed = { outcome: 'unknown', cause: 'the connection failed (ECONNREFUSED)' };
    expect(await link.send(credit(bet, '1.000000'))).toEqual(failed);
    expect([link.admit(), link.admit()]).toEqual([true, false]);
    await casino.resume();
    expect((await link.send(bet)).outcome).toBe('confirmed');
    expect([link.admit(), link.admit()]).toEqual([true, true]);
  });
});

test('a silent wallet is sent only so many calls, and holds only so many bets', async () => {
  const casino = await startCasino({ openingBalance: '10' });
  casino.setFaults({ silent: true });
  const link = linkTo(casino, { concurrency: 3, timeoutMs: 1_000 });
  const sent = [];
  while (link.admit()) sent.push(link.send(debit()));
  expect(sent).toHaveLength(1_000);
  while (sent.length < 1_250) sent.push(link.send(debit()));
  expect((await link.send(debit())).problem.detail).toContain('too many calls are waiting');

  const outcomes = await Promise.all(sent);
  expect(outcomes.slice(0, 3)).toEqual(Array(3).fill({ outcome: 'unknown', cause: 'it gave no answer in 1000 ms' }));
  expect(outcomes.slice(3)).toEqual(Array(1_247).fill(refusal('wallet_unavailable')));
  expect(casino.counts().calls).toBe(3);
});

test('a wallet in its own process is controlled from here, and its faults follow its seed', async () => {
  const run = async (seed) => {
    const casino = await forkCasinoWallet({ openingBalance: '100', seed });
    try {
      await casino.control.setFaults({ failBefore: 0.25, failAfter: 0.25 });
      const link = linkTo(casino);
      for (let i = 0; i < 20; i++) await link.send(debit('1.000000'));
      await casino.control.restart(1);
      const { failBefore } = await casino.control.counts();
      expect(await casino.control.balanceOf('ann')).toBe(`${80 + failBefore}.00`);
      return (await casino.control.calls()).map(({ mishap }) => mishap);
    } finally {
      await casino.close();
    }
  };
  const [first, again, other] = await Promise.all(['a', 'a', 'b'].map(run));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});
