import { BetRequest, CONTROLS, NO_RULES } from '@croupier/contracts';
import { currentGames, customSlot } from '@croupier/games';
import { Settings } from '@croupier/settings';
import { readFileSync } from 'node:fs';
import { Catalogue, termsAtTable } from './catalogue.js';

const DEFAULTS = {
  currencies: new Settings({}).get('CROUPIER_CURRENCIES'),
  scheme: 'standard',
  houseEdge: {},
  slots: [],
};
const DICE = { game: 'dice', amount: '1', currency: 'USD', params: { target: '50.00', condition: 'below' } };

const betOn = (request, choices = {}) => new Catalogue({ ...DEFAULTS, ...choices }).readBet(BetRequest.parse(request));

test("a bet's terms follow the house's choices", () => {
  expect(betOn(DICE, { houseEdge: { dice: '0.05' } })).toEqual({
    bet: {
      ...DICE,
      amount: '1.000000',
      rules: 'dice@1',
      scheme: 'standard',
      settings: { houseEdge: '0.05' },
      exclusive: false,
      entropyBytes: 4,
    },
    onlyPrize: '19/10',
  });
  expect(betOn({ ...DICE, game: 'hanabi', params: {} }, { hanabiEdition: '95.8' }).bet.settings).toEqual({
    edition: '95.8',
  });
});

test.each([
  ['mines', { mines: 3 }, { exclusive: true, shared: undefined }],
  ['mines', { mines: 3, moves: [{ type: 'reveal', tile: 0 }] }, { exclusive: false, shared: undefined }],
  ['crash', {}, { exclusive: true, shared: true }],
])('a bet on %s with %j is %j', (game, params, terms) => {
  expect(betOn({ ...DICE, game, params }).bet).toMatchObject(terms);
});

test.each([
  [{ game: 'whist' }, 'game: must be one of baccarat, '],
  [{ currency: 'XYZ' }, 'currency: must be one of '],
  [{ amount: '1.0000001' }, 'amount: USD has only 6 decimals'],
  [{ params: { target: '50.00' } }, 'params.condition: '],
])('a bet with %j is refused', (change, detail) => {
  expect(() => betOn({ ...DICE, ...change })).toThrow(detail);
});

test('known odds are listed only for the rules and settings that they were calculated for', () => {
  const known = { return: { min: 'known', max: 'known' }, topPrize: null };
  const table = Object.fromEntries(
    [...currentGames.values()].map(({ id, version, settings }) => [
      `${id}@${id === 'wheel' ? 0 : version} ${JSON.stringify(settings)}`,
      known,
    ]),
  );
  const listed = new Catalogue({ ...DEFAULTS, houseEdge: { limbo: '0.05' } }, table).list();
  const calculated = listed.filter((game) => game.return.max !== 'known').map((game) => [game.id, game.return.max]);
  expect(Object.fromEntries(calculated)).toEqual({ limbo: '0.95', wheel: '0.99', crash: '0.99', slide: '0.98' });
});

describe('the terms of a listing', () => {
  const LANTERNS = JSON.parse(readFileSync('examples/lanterns.json', 'utf8'));
  delete LANTERNS.art;
  const ANY_ODDS = new Proxy({}, { get: () => ({ return: { min: '0', max: '0' }, topPrize: null }) });
  const CRASH = { game: 'crash', rules: 'crash@2', settings: { houseEdge: '0.01' } };
  const NO_LIMITS = { minStake: null, maxStake: null, maxPayout: null };
  const profile = (rules) => ({ [CONTROLS.profile]: { market: null, rules: { ...NO_RULES, ...rules } } });

  function house({ choices = {}, controls = {}, table = CRASH, slot = LANTERNS } = {}) {
    const catalogue = new Catalogue({ ...DEFAULTS, slots: [customSlot(slot).game], ...choices }, ANY_ODDS);
    const control = (name) => controls[name] ?? null;
    return { catalogue, control, listed: catalogue.list([table], control) };
  }
  const idsOf = (listed) => listed.map(({ id }) => id);
  const ownRounds = idsOf(house().listed.filter(({ shared }) => !shared));

  test.each([
    ['the house edge', { choices: { houseEdge: { dice: '0.02' } } }, ['dice']],
    ['the edition', { choices: { hanabiEdition: '95.8' } }, ['hanabi']],
    ["a slot's definition", { slot: { ...LANTERNS, cap: LANTERNS.cap - 1 } }, [LANTERNS.id]],
    ['the scheme', { choices: { scheme: 'uniform' } }, ownRounds],
    ["the profile's scheme", { controls: profile({ scheme: 'uniform' }) }, ownRounds],
    ['a win cap', { controls: { 'games/keno/limits/EUR': { ...NO_LIMITS, maxPayout: '9.000000' } } }, ['keno']],
    ["a chain's edge", { table: { ...CRASH, settings: { houseEdge: '0.03' } } }, ['crash']],
    ["a table's rules", { table: { ...CRASH, rules: 'crash@1' } }, ['crash']],
    ['a stake limit', { controls: { 'games/keno/limits/EUR': { ...NO_LIMITS, maxStake: '9.000000' } } }, []],
    ['the pace or a suspension', { controls: { minRoundMs: 5, suspended: true } }, []],
  ])('after a change of %s, are new for just the games whose prizes it touches', (_what, change, games) => {
    const before = new Set(house().listed.map(({ terms }) => terms));
    expect(idsOf(house(change).listed.filter(({ terms }) => !before.has(terms)))).toEqual(games);
  });

  test('are those that a bet is held to, at a table too', () => {
    const table = { ...CRASH, settings: { houseEdge: '0.03' } };
    const { catalogue, control, listed } = house({ table, controls: profile({ scheme: 'uniform' }) });
    const termsOf = (game) => listed.find(({ id }) => id === game).terms;
    const dice = catalogue.readBet(DICE).bet;
    const crash = { ...catalogue.readBet({ ...DICE, game: 'crash', params: {} }).bet, ...termsAtTable(table) };
    const maxPayout = '1000000.000000';
    expect(catalogue.agreedTo(termsOf('dice'), dice, control)).toEqual({ scheme: 'uniform', maxPayout });
    expect(catalogue.agreedTo(termsOf('crash'), crash, control)).toEqual({ scheme: 'standard', maxPayout });
    expect(catalogue.agreedTo(termsOf('limbo'), dice, control)).toBeNull();
  });

  test("give every slot, and no other game, a profile's rules for slots", () => {
    const { listed } = house({ controls: profile({ slots: { autobet: false } }) });
    const slots = ['blue-samurai', 'hanabi', 'scarab-spin', 'tome-of-life', LANTERNS.id];
    expect(idsOf(listed.filter((game) => !game.profile.autobet))).toEqual(slots);
  });
});

test("what is outside a brand's selection is a breach, so that a retry can pass, and play money is outside by default", () => {
  const catalogue = new Catalogue(DEFAULTS);
  const breachOf = (change, selection) => catalogue.readBet(BetRequest.parse({ ...DICE, ...change }), selection).breach;
  expect(breachOf({ currency: 'XXX' })).toMatchObject({ code: 'invalid_request', field: 'currency' });
  expect(breachOf({ currency: 'XXX' }, { games: null, currencies: ['XXX'] })).toBeUndefined();
  const minesOnly = { games: ['mines'], currencies: null };
  expect(breachOf({}, minesOnly).detail).toBe('game: must be one of mines');
  expect(() => breachOf({ game: 'chess' }, minesOnly)).toThrow(/^game: must be one of mines$/);
});
