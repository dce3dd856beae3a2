/** Finance's routes over HTTP, with a second brand that has a wallet of its own. */
import { CasinoWallet } from '@croupier/casino-wallet';
import { parse } from 'csv-parse/sync';
import { DICE, Player } from '../support/api.js';
import { sumOf } from '../support/plain-sums.js';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const system = useSystem();
const get = async (path, token = undefined) => (await system.api.call(`/v1/${path}`, { token })).body;
const post = async (path, body, token = undefined) => (await system.api.call(`/v1/${path}`, { token, body })).body;
const csv = async (path, token = undefined) =>
  parse((await system.api.call(`/v1/${path}&format=csv`, { token })).text, { columns: true });
const [rounds, ownRounds] = [[], []];
let casino;
let key;
let free;

beforeAll(async () => {
  casino = await CasinoWallet.start({ openingBalance: '100' });
  ({ key } = await post('brands', { id: 'acme', name: 'Acme', wallet: casino.settings }));
  const ann = await system.api.player('', 'ann');
  await ann.deposit('50', 'USD', '=ticket 7');
  const { token } = await post('sessions', { playerId: 'ann', currency: 'USD' }, key);
  for (let i = 0; i < 3; i++) rounds.push((await ann.bet()).body);
  do ownRounds.push((await new Player(system.api, 'ann', token).bet()).body);
  while (ownRounds.at(-1).multiplier === '0');

  const grant = { games: ['dice'], rounds: 1, amount: '1', currency: 'USD', expiresAt: '2099-01-01T00:00:00Z' };
  free = (await ann.bet({ ...DICE, freeRoundsId: (await post('players/ann/free-rounds', grant)).id })).body;
  const { url } = await post('launches/demo', { game: 'dice' }, key);
  const guest = await post('launches/redemptions', { code: url.split('#')[1] }, null);
  expect((await post('rounds', { ...DICE, currency: 'XXX' }, guest.token)).status).toBe('settled');
  await eventually(async () => expect((await get('ledger?order=newest', key)).items[0].kind).toBe('walletCredit'));
});
afterAll(() => casino.close());

test("free rounds are apart from turnover, a wallet's money from deposits, and a guest is in nothing", async () => {
  const { items } = await get('reports/activity?period=all&by=brand');
  expect(items).toMatchObject([
    {
      ...{ brand: 'acme', rounds: ownRounds.length, deposits: '0.000000', playerLiability: '0.000000' },
      ...{ walletDebits: `${ownRounds.length}.000000`, walletCredits: ownRounds.at(-1).payout },
    },
    {
      ...{ brand: 'default', rounds: 3, turnover: '3.000000', deposits: '50.000000', walletDebits: '0.000000' },
      ...{ freeRounds: 1, freeStakes: '1.000000', freePayouts: free.payout },
    },
  ]);
  expect((await get('reports/activity?period=all&by=brand', key)).items).toEqual([items[0]]);
  expect((await get('reports/players?period=all')).items).toEqual([{ period: 'all', players: 2 }]);
  for (const path of ['ledger', 'settlements', 'rounds', 'reports/trial-balance?by=player'])
    expect(new Set((await get(path)).items.map(({ currency }) => currency))).toEqual(new Set(['USD']));
});

test("the daily list has the wallet's own transactions, under both sides' ids", async () => {
  const days = new Set(ownRounds.map(({ createdAt }) => createdAt.slice(0, 10)));
  const rows = (await Promise.all([...days].map((day) => csv(`wallet-transactions?day=${day}`, key)))).flat();
  const theirs = casino.transactions().filter(({ change }) => Number(change) !== 0);
  expect(rows.map((row) => [row.transactionId, row.walletId.replace(/^'/, ''), row.booked])).toEqual(
    theirs.map(({ id, walletId }) => [id, walletId, 'true']),
  );
  expect((await get(`wallet-transactions?day=${[...days][0]}&brand=default`)).items).toEqual([]);
  expect((await get('wallet-transactions?day=2020-01-01')).items).toEqual([]);
});

test('search finds each kind by each of its names, and only in the brand that asks', async () => {
  const find = async (q, token = undefined) =>
    (await get(`search?q=${encodeURIComponent(q)}`, token)).items.map(
      ({ kind, brand, id }) => `${kind} ${brand} ${id}`,
    );
  const [{ transferId }] = (await get('transfers?reference=%3Dticket%207')).items;
  const [{ id, walletId }] = casino.transactions();
  expect(await find('an')).toEqual(expect.arrayContaining(['player default ann', 'player acme ann']));
  expect(await find('ann', key)).toEqual(['player acme ann']);
  for (const q of [rounds[0].id, rounds[0].id.slice(0, 8), rounds[0].id.slice(0, 11).toUpperCase()])
    expect([await find(q), await find(q, key)]).toEqual([[`round default ${rounds[0].id}`], []]);
  for (const q of ['=ticket 7', transferId.slice(0, 8)])
    expect(await find(q)).toEqual([`transfer default ${transferId}`]);
  for (const q of [id, id.slice(0, 8), walletId]) expect(await find(q, key)).toEqual([`transaction acme ${id}`]);
  expect([await find('%'), await find('acme')]).toEqual([[], []]);
});

test("a statement's file adds up, and keeps a reference from a spreadsheet", async () => {
  const [opening, ...rest] = await csv('players/ann/statement?from=2020-01-01&timeZone=Europe/Malta');
  const closing = rest.pop();
  expect(opening).toMatchObject({ time: '2019-12-31T23:00:00.000Z', kind: 'opening', balance: '0.000000' });
  expect(rest[0]).toMatchObject({ kind: 'deposit', amount: '50.000000', reference: "'=ticket 7" });
  expect(closing).toMatchObject({ kind: 'closing', balance: free.balance });
  expect([rest.length, sumOf(rest.map(({ amount }) => amount))]).toEqual([9, sumOf([closing.balance])]);
  expect(await get('players/nobody/statement')).toMatchObject({ opening: [], closing: [], items: [], next: null });
});

test("a brand sees its own changes and the deployment's, but not who made those or why", async () => {
  const why = { actor: 'Eve', reason: 'an audit' };
  await post('pace', { minRoundMs: 1, ...why });
  await post('pace?brand=default', { minRoundMs: 2, ...why });
  await post('pace', { minRoundMs: 3, ...why }, key);
  await post('suspensions', { playerId: 'ann', suspended: true });
  const seen = async (token = undefined) =>
    (await get('controls/changes?order=newest', token)).items.map((each) => [
      each.brand,
      each.new,
      each.by.actor,
      each.reason,
    ]);
  expect(await seen(key)).toEqual([
    ['acme', 3, 'Eve', 'an audit'],
    [null, 1, undefined, undefined],
  ]);
  expect((await seen()).map(([brand, , actor]) => `${brand} ${actor}`)).toEqual([
    'default undefined',
    'acme Eve',
    'default Eve',
    'null Eve',
  ]);
});

test.each([
  ['reports/activity?timeZone=Mars/Olympus', 'timeZone'],
  ['reports/activity?timeZone=%2B05:10', 'timeZone'],
  ['reports/activity?in=EUR&format=csv', 'in'],
  ['reports/activity?after=ann', 'after'],
  ['reports/trial-balance?by=player&after=%00', 'after'],
  ['reports/players?from=2026-02-02&to=2026-02-01', 'from'],
  ['players/ann/statement?to=yesterday', 'to'],
  ['ledger?rewind=ann/1', 'rewind'],
  ['search?q=%00', 'q'],
])('%s is refused for its %s', async (path, field) => {
  expect(await get(path)).toMatchObject({ status: 400, field });
});

test.each([
  'reports/activity?from=1970-01-01&to=9999-12-31&timeZone=Pacific/Kiritimati&period=month',
  'reports/largest-wins?from=1970-01-01&timeZone=America/Adak&in=USD',
  'reports/trial-balance?asOf=1970-01-01T00:00:00%2B14:00',
  'players/ann/statement?from=1970-01-01T00:00:00%2B14:00&to=9999-12-31',
  'wallet-transactions?day=9999-12-31',
  'ledger?from=9998-12-31T23:59:59-12:00',
])('%s, at the edge of time, is answered', async (path) => expect(await get(path)).toHaveProperty('items'));

test('the tables follow from the events', async () => {
  expect(await system.onStore('reconcile')).toMatchObject({ status: 0 });
});
