/** A random spring on two shards and three brands, whose reports and lists must equal plain sums of its records. */
import { guestKey, playerKey } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import fc from 'fast-check';
import Fraction from 'fraction.js';
import { randomUUID } from 'node:crypto';
import { useParts } from '../support/parts.js';
import { groupBy, localDay, readAll, roundFigures, sumOf, sumSettlements, worthIn } from '../support/plain-sums.js';
import { DECIMALS, financeOver, OPERATOR, ScriptedLedger } from '../support/scripted-ledger.js';

const stores = [useParts(), useParts()];
const [START, MINUTE] = [Date.parse('2026-02-27T00:00:00Z'), 60_000];
const CURRENCIES = ['USD', 'EUR', 'ETH'];
const PLAYERS = [
  ...Array.from({ length: 130 }, (_, i) => playerKey({ brand: i % 2 ? 'acme' : 'default', playerId: `p${i >> 1}` })),
  ...['x/@acme', '\u{1F600}', '\uFFFD'],
];
const TINY = playerKey({ brand: 'tiny', playerId: 'p0' });
const GUEST = guestKey({ brand: 'acme', playerId: 'p0' });
const shardOf = (player) => 1 + Number(PLAYERS.indexOf(player) % 3 === 1);
const as = (brand) => ({ ...OPERATOR, brand });

const changes = [];
const ledgers = [];
let finance;
let entries;
let settlements;
let played = 0;

beforeAll(async () => {
  for (const [i, { database }] of stores.entries()) ledgers.push(await new ScriptedLedger(database, i + 1).open());
  finance = financeOver(ledgers, shardOf);
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30)), 30_000);
  const below = (bound) => numbers.pop() % bound;
  const late = [];
  const setRates = (time) => {
    const base = time < Date.parse('2026-03-15') ? 'USD' : 'EUR';
    const rates = {
      [base === 'USD' ? 'EUR' : 'USD']: `1.${below(9_999) + 1}`,
      ETH: `${2_000 + below(999)}.${below(97)}`,
    };
    changes.push({ changedAt: new Date(time).toISOString(), base, rates });
    late.push(changes.at(-1));
  };
  setRates(START);
  for (const player of [...PLAYERS, TINY, GUEST])
    for (const code of CURRENCIES) ledgers[shardOf(player) - 1].transfer(START, player, 'deposit', 10n ** 24n, code);

  // Play comes in bursts, so that a quarter hour has many rounds and several changes of rates.
  for (let [i, time] = [0, START]; i < 1_500; i++) {
    time += i % 25 === 0 ? below(1_700) * MINUTE : below(MINUTE);
    if (below(12) === 0) setRates(time);
    const player = i % 400 === 7 ? TINY : i % 100 === 9 ? GUEST : PLAYERS[below(PLAYERS.length)];
    const [ledger, currency] = [ledgers[shardOf(player) - 1], CURRENCIES[below(3)]];
    const stake = BigInt(1 + below(99_999)) * (currency === 'ETH' ? 10n ** 12n + 1n : 1n);
    const grant = below(10) === 0 ? randomUUID() : undefined;
    const round = ledger.bet(time, player, ['dice', 'keno'][below(2)], stake, currency, grant);
    if (below(20) === 0) ledger.settle(time, round, round.stake, 'void');
    else ledger.settle(time, round, (stake * BigInt(below(5))) / 2n);
    if (player !== GUEST) played++;
    if (below(30) > 0 && i < 1_499) continue;

    // Both shards sum some rounds before they store the changes of rates that held for them.
    for (const each of ledgers) await each.save().then(() => each.sums.step());
    for (const { changedAt, base, rates } of late.splice(0)) {
      ledgers[0].rates(changedAt, base, rates);
      ledgers[1].rates(time, base, rates, changedAt);
    }
  }
  for (const ledger of ledgers) await ledger.saveAccounts();
  entries = await readAll((after) => finance.feeds.ledger(OPERATOR, { after, limit: 200 }));
  settlements = await readAll((after) => finance.feeds.settlements(OPERATOR, { after, limit: 200 }));
});

const activity = (query, caller = OPERATOR) =>
  readAll((after) => finance.reports.activity(caller, { period: 'day', by: 'currency', ...query, after }));
const ids = (records) => records.map(({ id }) => id).sort();

test("the feeds have each record once, in its account's order, and no guest's", () => {
  expect([settlements.length, new Set(ids(entries)).size]).toEqual([played, 2 * played + 3 * (PLAYERS.length + 1)]);
  for (const own of groupBy(entries, ({ brand, playerId, currency }) => `${brand} ${currency} ${playerId}`).values())
    expect(own.map(({ sequence }) => sequence)).toEqual(own.map((_, i) => i + 1));
  expect(JSON.stringify(entries)).not.toContain('\\u001f');
});

describe.each([
  ['Europe/Malta', 'month', 'currency', 'EUR'],
  ['Europe/Malta', 'day', 'brand', 'USD'],
  ['Asia/Kathmandu', 'day', 'game', undefined],
  ['America/St_Johns', 'month', 'player', 'ETH'],
  ['Pacific/Kiritimati', 'day', 'player', undefined],
  [undefined, 'month', 'game', 'EUR'],
])('in %s by %s and %s, in %s', (timeZone, period, by, into) => {
  test.each([undefined, 'acme'])('the activity of the brand %s equals a sum of the settlements', async (brand) => {
    const [from, to] = ['2026-03-01', '2026-04-01'];
    const dayOf = ({ settledAt }) => localDay(settledAt, timeZone ?? 'UTC');
    const groupOf = (each) => (by === 'player' ? `${each.brand} ${each.playerId}` : by === 'currency' ? '' : each[by]);
    const expected = sumSettlements(
      settlements.filter((each) => dayOf(each) >= from && dayOf(each) < to && each.brand === (brand ?? each.brand)),
      (each) => `${dayOf(each).slice(0, period === 'day' ? 10 : 7)} ${into ?? each.currency} ${groupOf(each)}`,
      (amount, { currency, settledAt }) =>
        into ? worthIn(into, changes, amount, currency, settledAt) : new Fraction(amount),
      ({ currency }) => DECIMALS[into ?? currency],
    );
    const rows = await activity({ timeZone, period, by, in: into, from, to }, as(brand));
    expect(rows.length).toBeGreaterThan(0);
    expect(rows).toHaveLength(Object.keys(expected).length);
    expect(roundFigures(rows, (row) => `${row.period} ${row.currency} ${groupOf(row)}`)).toEqual(expected);
  });
});

test("a day's liability has the shard on which nothing moved that day", async () => {
  for (const { period, currency, playerLiability } of await activity({ timeZone: 'Europe/Malta', currency: 'EUR' })) {
    const before = entries.filter(
      (each) => each.currency === currency && localDay(each.time, 'Europe/Malta') <= period,
    );
    expect(unitsOf(playerLiability)).toBe(sumOf(before.flatMap(({ changes }) => [changes.available, changes.inPlay])));
  }
});

test('the trial balance by player, in mid-burst, has every account once', async () => {
  const asOf = settlements[812].settledAt;
  const rows = await readAll((after) => finance.books.trialBalance(OPERATOR, { by: 'player', asOf, after }));
  const nameOf = ({ brand, playerId, currency }) => `${brand} ${playerId} ${currency}`;
  const accounts = groupBy(
    entries.filter(({ time }) => time < asOf),
    nameOf,
  );
  expect(rows.map((row) => [nameOf(row), unitsOf(row.house), unitsOf(row.total)]).sort()).toEqual(
    [...accounts].map(([name, own]) => [name, sumOf(own.map(({ changes }) => changes.house)), 0n]).sort(),
  );
});

test("a statement's entries lead from its opening balances to its closing ones", async () => {
  const own = entries.filter(({ brand, playerId }) => brand === 'acme' && playerId === 'p3');
  const query = { from: own[7].time, to: own.at(-3).time, limit: 4, format: 'json' };
  const read = (after = undefined) => finance.books.statement(as('acme'), 'p3', { ...query, after });
  const balancesAt = (end) =>
    CURRENCIES.toSorted().map((code) => own.findLast(({ currency, time }) => currency === code && time < end).balance);
  const { opening, closing } = await read();
  expect(await readAll(read)).toEqual(own.filter(({ time }) => time >= query.from && time < query.to));
  expect([opening, closing].map((all) => all.map(({ available }) => available))).toEqual(
    [query.from, query.to].map(balancesAt),
  );
});

test('players are counted once in a period, whatever their currencies', async () => {
  const { items } = await finance.reports.players(OPERATOR, { period: 'day', timeZone: 'Asia/Kathmandu' });
  const days = groupBy(
    settlements.filter(({ outcome }) => outcome === 'settled'),
    ({ settledAt }) => localDay(settledAt, 'Asia/Kathmandu'),
  );
  expect(items).toEqual(
    [...days].map(([period, all]) => ({ period, players: groupBy(all, (each) => each.brand + each.playerId).size })),
  );
});

test('the largest wins are those of the feed', async () => {
  const won = settlements.filter((each) => each.brand === 'acme' && unitsOf(each.payout) > unitsOf(each.stake));
  const largest = (valueOf, some) =>
    some.toSorted((a, b) => valueOf(b).compare(valueOf(a))).map((each) => each.roundId);
  const read = async (query) =>
    (await finance.reports.largestWins(as('acme'), query)).items.map((each) => each.roundId);
  const inUsd = won.filter(({ currency }) => currency === 'USD');
  expect(await read({ currency: 'USD', limit: 10 })).toEqual(
    largest(({ payout }) => new Fraction(payout), inUsd).slice(0, 10),
  );
  const worth = ({ payout, currency, settledAt }) => worthIn('EUR', changes, payout, currency, settledAt);
  expect((await read({ in: 'EUR', limit: 10 })).slice(0, 3)).toEqual(largest(worth, won).slice(0, 3));
});

test.each([
  [undefined, {}],
  ['default', {}],
  ['tiny', {}],
  ['acme', { playerId: 'p0' }],
])(
  'for the brand %s and %j, a feed from a time and the history have the same rounds either way',
  async (brand, query) => {
    const from = settlements[333].settledAt;
    const wanted = settlements.filter(
      (each) =>
        each.brand === (brand ?? each.brand) &&
        each.settledAt >= from &&
        each.playerId === (query['playerId'] ?? each.playerId),
    );
    const limit = wanted.length > 50 ? 97 : 2;
    const feed = (order) =>
      readAll((after) => finance.feeds.settlements(as(brand), { ...query, from, order, limit, after }));
    const rounds = await readAll((after) => finance.history.stakes(as(brand), { ...query, from, limit, after }));
    expect(wanted.length).toBeGreaterThan(2);
    expect(await feed('oldest')).toEqual(wanted);
    expect(await feed('newest')).toEqual(wanted.toReversed());
    expect(rounds.map(({ accepted }) => accepted.data.roundId)).toEqual(wanted.map(({ roundId }) => roundId).reverse());
  },
);

test("a record's id goes on in its player's feed and can be probed, but is no cursor of all shards", async () => {
  const own = entries.filter(({ brand, playerId }) => brand === 'acme' && playerId === 'p0');
  const read = (query, brand = undefined) =>
    finance.feeds.ledger(as(brand), { after: own[4].id, limit: 200, ...query });
  expect((await read({ playerId: 'p0' }, 'acme')).items).toEqual(own.slice(5));
  await expect(read({})).rejects.toMatchObject({ problem: { code: 'invalid_request', field: 'after' } });
  await expect(read({ limit: 1 }, 'tiny')).rejects.toMatchObject({ problem: { code: 'unknown_cursor' } });
  const { items, next } = await read({ limit: 1 });
  const rest = await readAll((after) => read({ after }), next);
  expect(items).toEqual([]);
  expect(ids(rest)).toEqual(expect.arrayContaining(ids(entries.slice(entries.indexOf(own[4]) + 1))));
});

test('a cursor that one shard has lost is put back on that shard alone', async () => {
  const { items, next } = await finance.feeds.settlements(OPERATOR, { limit: 200 });
  const read = (query) =>
    finance.feeds.settlements(OPERATOR, { limit: 200, after: next.replace(/_.*/, '_9-abc'), ...query });
  const lastOn = (shard) => items.findLast((each) => shardOf(playerKey(each)) === shard).id;
  await expect(read({})).rejects.toMatchObject({ problem: { code: 'unknown_cursor' } });
  expect(await read({ rewind: lastOn(1) })).toEqual({ items: [], next: next.replace(/_.*/, '_9-abc') });
  expect(await read({ rewind: lastOn(2) })).toEqual({ items: [], next });
  await expect(read({ after: `${next}_5` })).rejects.toMatchObject({ problem: { code: 'unknown_cursor' } });
});

test('the sums are those that the events give, though rates came late', async () => {
  for (const ledger of ledgers) {
    await ledger.sums.catchUp();
    expect(await ledger.differences()).toEqual([]);
  }
});
