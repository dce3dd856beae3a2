import { verifyRound } from '@croupier/audit';
import { guestKey, NO_RULES, playerKey } from '@croupier/contracts';
import { House } from '../../../../test/support/house.js';
import { replaySigned } from '../../../../test/support/replay.js';
import { Signer } from '../../../../test/support/signed-log.js';

const DICE = { game: 'dice', params: { target: '50', condition: 'above' }, amount: '1.000000' };
const MINES = { game: 'mines', params: { mines: 3 }, amount: '1.000000' };
const LUCKY_ANN = playerKey({ brand: 'lucky', playerId: 'ann' });

/** The change is a few minutes old by the next event, and so alone in force. */
function change(house, name, data) {
  const stamp = { changeId: house.id(), by: { role: 'operator' } };
  house.write('wallet', '.', '.', { type: `croupier.${name}.changed.v1`, data: { ...stamp, ...data } });
  house.nowMs += 120_000;
}

const set = (house, control, value) =>
  change(house, 'control', { control, old: null, new: value, effectiveAt: new Date(house.nowMs).toISOString() });

function withWallet(house, id = 'lucky') {
  const wallet = { protocol: 'softswiss', url: 'https://casino.example/wallet' };
  change(house, 'brand', {
    brand: { id, name: id, currencies: null, games: null, origins: [], theme: {}, wallet, keyDigests: null },
  });
  return house;
}

const faultsOf = async (house) =>
  (await replaySigned(house.log)).findings.map(({ code, playerId }) => [code, playerId]);

test('one id in two brands is two players, and the longest key replays', async () => {
  const house = new House();
  const longest = guestKey({ brand: 'b'.repeat(40), playerId: 'é"'.repeat(64) });
  for (const key of ['ann', LUCKY_ANN, longest]) house.player(key).bet(DICE);
  expect(longest).toHaveLength(170);
  expect(await replaySigned(house.log)).toMatchObject({ findings: [], rounds: 3 });
});

test("a brand's suspension binds its own players, and the deployment's binds all", async () => {
  const playAfter = (control) => {
    const house = new House();
    set(house, control, true);
    for (const key of ['ann', LUCKY_ANN]) house.player(key).bet(DICE);
    return faultsOf(house);
  };
  expect(await playAfter('brands/lucky/games/dice/suspended')).toEqual([['control_ignored', LUCKY_ANN]]);
  expect(await playAfter('brands/default/suspended')).toEqual([['control_ignored', 'ann']]);
  expect(await playAfter('suspended')).toHaveLength(2);
});

test("a brand has its own profile, and not the default brand's", async () => {
  for (const [control, bound] of [
    ['profile', 'ann'],
    ['brands/lucky/profile', LUCKY_ANN],
  ]) {
    const house = new House();
    const terms = { rules: 'dice@1', scheme: 'standard', houseEdge: '0.01' };
    house.write('wallet', '.', '.', { type: 'croupier.terms.announced.v1', data: { name: 'games/dice', terms } });
    set(house, control, { market: null, rules: { ...NO_RULES, excludedGames: ['dice'] } });
    for (const key of ['ann', LUCKY_ANN]) house.player(key).bet(DICE);
    expect((await faultsOf(house)).filter(([code]) => code === 'control_ignored')).toEqual([
      ['control_ignored', bound],
    ]);
  }
});

describe('free rounds', () => {
  test('take no stake, and a void one pays nothing and goes back to its grant', async () => {
    const house = new House();
    const ann = house.player(LUCKY_ANN, 'mine');
    const freeRoundsId = ann.grant({ games: ['dice', 'mines'] });
    expect(ann.bet({ ...MINES, freeRoundsId }).outcome).toBe('void');
    for (let i = 0; i < 2; i++) ann.bet({ ...DICE, freeRoundsId });
    ann.endGrant(freeRoundsId, 0);
    ann.rotate('next');
    expect(await replaySigned(house.log)).toMatchObject({ findings: [], verified: 3, voids: 1 });
    for (const { data } of house.log.filter(({ type }) => type.includes('settled')))
      expect(verifyRound(new Signer().receipt(house.log, data.roundId))).toMatchObject({ verdict: 'verified' });
  });

  test.each<[string, RegExp, (ann, freeRoundsId: string, house: House) => unknown]>([
    ['overspent', /has no round left/, (ann, freeRoundsId) => [1, 2, 3].map(() => ann.bet({ ...DICE, freeRoundsId }))],
    ['spent on another game', /is not for mines/, (ann, freeRoundsId) => ann.bet({ ...MINES, freeRoundsId })],
    [
      'spent on another stake',
      /another stake: amount/,
      (ann, freeRoundsId) => ann.bet({ ...DICE, amount: '2.000000', freeRoundsId }),
    ],
    [
      'spent by another player',
      /never made to this player/,
      (_, freeRoundsId, house) => house.player('bob').bet({ ...DICE, freeRoundsId }),
    ],
    [
      'spent after its end',
      /has ended/,
      (ann, freeRoundsId) => [ann.endGrant(freeRoundsId, 2), ann.bet({ ...DICE, freeRoundsId })],
    ],
    ['ended as if it were used up', /had 2 left/, (ann, freeRoundsId) => ann.endGrant(freeRoundsId, 0)],
  ])('a grant that is %s is a finding', async (_, message, cheat) => {
    const house = new House();
    const ann = house.player('ann');
    cheat(ann, ann.grant(), house);
    expect((await replaySigned(house.log)).findings).toMatchObject([
      { code: 'free_rounds_broken', message: expect.stringMatching(message) },
    ]);
  });

  test('a free round that is settled as turnover is a finding', async () => {
    const house = new House();
    const ann = house.player('ann');
    ann.bet({ ...DICE, freeRoundsId: ann.grant() });
    house.log.at(-1).data.stake = DICE.amount;
    expect(await faultsOf(house)).toEqual([['settlement_mismatch', 'ann']]);
  });
});

describe("a brand's own wallet", () => {
  test('is debited before the stake, and credited after the settlement', async () => {
    const house = withWallet(new House());
    const ann = house.player(LUCKY_ANN);
    ann.bet({ ...DICE, isDebited: true });
    ann.move('credit', '1.980000', house.log.at(-1).data.roundId);
    expect(await replaySigned(house.log)).toMatchObject({ findings: [], rounds: 1, inPlay: 0 });
  });

  test('a debit that its stake does not follow is a finding', async () => {
    const house = withWallet(new House());
    const ann = house.player(LUCKY_ANN);
    ann.move('debit', '1.000000', house.id());
    ann.bet(DICE);
    expect((await replaySigned(house.log)).findings).toMatchObject([
      { code: 'balance_mismatch', message: expect.stringMatching(/its stake does not follow/) },
    ]);
  });

  test('its want of funds is tested for bias, where that of our ledger is checked', async () => {
    const house = withWallet(new House());
    const others = [
      playerKey({ brand: 'constructor', playerId: 'ann' }),
      guestKey({ brand: 'lucky', playerId: 'ann' }),
    ];
    for (const key of [LUCKY_ANN, ...others]) house.player(key).refuse(DICE, { code: 'insufficient_funds' });
    expect(await faultsOf(house)).toEqual(others.map((key) => ['balance_mismatch', key]));
    expect((await replaySigned(house.log)).bias[0]).toMatchObject({ test: 'refusals', awaitingReveal: 1 });
  });
});
