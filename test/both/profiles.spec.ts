import { OperatorClient } from '@croupier/client';
import { DICE, mines, untilAnswered, usd } from '../support/api.js';
import { BLACKJACK, handOffering, standPat } from '../support/blackjack.js';
import { onCluster, useSystem } from '../support/system.js';
import { eventually, times } from '../support/wait.js';

const system = useSystem({ args: onCluster ? [] : ['--demo'] });
/** Only the demo makes its own chains. */
const withTables = onCluster ? test.skip : test;

const SPIN = { game: 'hanabi', amount: '1', currency: 'USD', params: {} };
const HOURLY = { everyMs: 3_600_000, pauseMs: 0 };

const operator = (path, body = undefined, key = undefined) => system.api.call(`/v1/${path}`, { body, key });
const setProfile = (profile, key = undefined) => operator('brands/default', { profile }, key);
const listing = async (game) => (await operator('games')).body.items.find(({ id }) => id === game);
const topStakes = async (game) =>
  Object.fromEntries((await listing(game)).limits.map(({ currency, maxStake }) => [currency, Number(maxStake)]));
/** By a new player, whom no pace holds back. */
const firstBet = async (bet) => (await (await system.api.player()).bet(bet)).body;

afterEach(() => setProfile(null));

describe('a bet that names its terms', () => {
  test('is refused once they have changed, but a repeat of one that was taken gets its answer', async () => {
    const player = await system.api.player();
    const seen = { ...mines({ mines: 3 }), terms: (await listing('mines')).terms };
    const taken = await player.bet(seen, 'taken');
    expect(taken.status).toBe(201);

    await operator('games/mines/limits', { currency: 'USD', maxPayout: '50' });
    expect((await player.bet(seen, 'taken')).body).toEqual(taken.body);
    await player.finish(taken.body);
    const before = await player.balance();
    expect((await player.bet(seen, 'late')).body).toMatchObject({ status: 409, code: 'terms_changed', field: 'terms' });
    expect([await player.balance(), (await player.history()).length]).toEqual([before, 1]);

    const { terms } = await listing('mines');
    expect((await player.bet({ ...seen, terms })).body).toMatchObject({ status: 'open', maxPayout: '50.000000' });
    // A late copy of the refused bet must not be taken when the old terms come back.
    await operator('games/mines/limits', { currency: 'USD' });
    expect((await listing('mines')).terms).toBe(seen.terms);
    expect((await player.bet(seen, 'late')).body.code).toBe('terms_changed');
  });

  withTables("is held to a table's terms", async () => {
    await eventually(async () => expect((await operator('tables/slide')).status).toBe(200));
    const bet = { game: 'slide', amount: '1', currency: 'USD', params: { target: '2' } };
    expect((await firstBet({ ...bet, terms: (await listing('crash')).terms })).code).toBe('terms_changed');
    expect(await firstBet({ ...bet, terms: (await listing('slide')).terms })).toMatchObject({ rules: 'slide@1' });
  });

  test('outlives a restart only if its game is as it was', async () => {
    const player = await system.api.player();
    const limbo = { ...DICE, game: 'limbo', params: { target: '2' }, terms: (await listing('limbo')).terms };
    const dice = { ...DICE, terms: (await listing('dice')).terms };
    const taken = await player.bet(dice, 'taken');
    await system.restartWith({ CROUPIER_HOUSE_EDGE: 'dice=0.05' });
    expect((await untilAnswered(() => player.bet(dice, 'taken'))).body).toEqual(taken.body);
    expect([(await player.bet(dice)).body.code, (await player.bet(limbo)).status]).toEqual(['terms_changed', 201]);
  });
});

describe('a profile', () => {
  test('is set, listed and removed by the typed client', async () => {
    const { urls, operatorKey, fetch } = system.api;
    const client = new OperatorClient({ url: urls[0], key: operatorKey, fetch });
    const free = await listing('dice');
    expect(free).toMatchObject({ minRoundMs: 0, profile: { autobet: true, instant: true, realityCheck: null } });
    const brand = await client.changeBrand('default', { profile: 'ontario' });
    expect(brand).toMatchObject({ id: 'default', profile: 'ontario', rules: { minRoundMs: 2_500 } });
    expect(await client.brands()).toEqual([brand]);
    expect(await client.changeBrand('default', { profile: brand.rules })).toEqual({ ...brand, profile: brand.rules });
    expect((await client.changeBrand('default', { profile: null })).profile).toBeNull();
    expect(await listing('dice')).toEqual(free);
  });

  test('"uk" tells slots from other games, and needs a rate for its top stake', async () => {
    await setProfile('uk');
    const both = { scheme: 'uniform', profile: { autobet: false, instant: false, realityCheck: HOURLY } };
    expect(await listing('dice')).toMatchObject({ ...both, minRoundMs: 5_000 });
    expect(await listing('hanabi')).toMatchObject({ ...both, minRoundMs: 2_500 });
    expect(await topStakes('hanabi')).toEqual({ USD: 0, EUR: 0, BTC: 0, ETH: 0 });
    expect(await firstBet(SPIN)).toMatchObject({
      code: 'stake_out_of_range',
      detail: "currency: the profile's top stake is in GBP, and USD has no rate to that",
    });

    await operator('rates', { base: 'GBP', rates: { USD: '0.8' } });
    expect(await topStakes('hanabi')).toEqual({ USD: 6.25, EUR: 0, BTC: 0, ETH: 0 });
    expect((await firstBet({ ...SPIN, amount: '6.250001' })).detail).toMatch('at most 6.250000 USD');
    expect(await firstBet({ ...SPIN, amount: '6.25' })).toMatchObject({ status: 'settled', scheme: 'uniform' });
    expect(await firstBet({ ...DICE, amount: '50' })).toMatchObject({ status: 'settled', scheme: 'uniform' });
  });

  test('"de" excludes blackjack, but lets an open hand finish', async () => {
    const player = await system.api.player('1000');
    const hand = await handOffering(player, 'stand');
    await operator('rates', { base: 'EUR', rates: { USD: '0.5' } });
    await setProfile('de');
    expect(await firstBet(BLACKJACK)).toMatchObject({ code: 'suspended', detail: 'the profile excludes blackjack' });
    const excluded = (await operator('games')).body.items.filter(({ suspended }) => suspended);
    expect(excluded.map(({ id }) => id)).toEqual(['baccarat', 'blackjack', 'roulette']);
    expect(await topStakes('dice')).toMatchObject({ EUR: 1, USD: 2 });
    await standPat(player, hand);
    expect((await player.balance()).inPlay).toBe(usd(0));
  });

  test('keeps its pace across games, and the stricter of it and the house pace is listed', async () => {
    const player = await system.api.player();
    await setProfile({ minRoundMs: 600_000, slots: { minRoundMs: 300_000 } });
    const answers = await times(10, (i) => player.bet(i % 2 ? DICE : SPIN));
    expect(answers.map(({ status, body }) => body.code ?? status).sort()).toEqual([201, ...Array(9).fill('too_soon')]);
    await operator('pace', { minRoundMs: 400_000 });
    expect([(await listing('dice')).minRoundMs, (await listing('hanabi')).minRoundMs]).toEqual([600_000, 400_000]);
    await operator('pace', { minRoundMs: 0 });
  });

  withTables('leaves the tables open, on the one scheme that they have', async () => {
    await setProfile('ontario');
    const { scheme, terms } = await listing('slide');
    const round = await firstBet({ game: 'slide', amount: '1', currency: 'USD', params: { target: '2' }, terms });
    expect([scheme, round.scheme]).toEqual(['standard', 'standard']);
  });

  test('changes once under a key', async () => {
    const rules = (amount) => ({ slots: { topStake: { amount, currency: 'USD' } } });
    const first = await setProfile(rules('2.50'), 'once');
    await setProfile('de');
    expect([await setProfile(rules('02.5'), 'once'), (await setProfile('uk', 'once')).status]).toEqual([first, 422]);
    expect((await operator('brands')).body.items).toMatchObject([{ profile: 'de' }]);
  });

  test.each([
    ['malta', 'profile: must be uk, de, ontario, the rules written out, or null'],
    [undefined, 'body: must have something to change, such as profile'],
    [{ minRoundMs: '5' }, 'profile: minRoundMs: '],
    [{ minRoundMs: 3_600_001 }, 'profile.minRoundMs: '],
    [{ slots: { turbo: false } }, /profile(: |\.)slots.turbo: is not a known field/],
    [{ topStake: { amount: '0', currency: 'USD' } }, 'topStake.amount: must be more than zero'],
    [{ excludedGames: ['dice', 'whist'] }, 'profile.excludedGames.1: must be one of '],
  ])('of %j is refused', async (profile, detail) => {
    expect((await setProfile(profile)).body).toMatchObject({ status: 400, detail: expect.stringMatching(detail) });
  });

  test('is for the default brand alone', async () => {
    expect((await operator('brands/other', { profile: 'uk' })).body).toMatchObject({ status: 404, field: 'id' });
  });

  test('is in the signed log, and holds after its table is rebuilt from that', async () => {
    const { body: brand } = await operator('brands/default', { profile: 'de', actor: 'compliance', reason: 'licence' });
    const { events } = await system.audit();
    expect(events.findLast(({ data }) => data.control === 'profile').data).toMatchObject({
      old: null,
      new: { market: 'de', rules: brand.rules },
      by: { role: 'operator', actor: 'compliance' },
      reason: 'licence',
    });
    await system.withDatabase((database) => database.query('DELETE FROM wallet.controls'));
    expect((await system.onStore('rebuild')).status).toBe(0);
    expect((await operator('brands')).body.items).toEqual([brand]);
    expect((await firstBet(BLACKJACK)).code).toBe('suspended');
    expect(await topStakes('dice')).toMatchObject({ EUR: 1, USD: 2 });
  });
});
