/** A few entries whose reports can be worked out by hand. */
import { useParts } from '../support/parts.js';
import { financeOver, OPERATOR, ScriptedLedger } from '../support/scripted-ledger.js';

const parts = useParts();
const at = (time) => `2026-${time}Z`;
let ledger;
let finance;

beforeAll(async () => {
  ledger = await new ScriptedLedger(parts.database).open();
  finance = financeOver([ledger]);
  await parts.database.query(`SET TIME ZONE 'Asia/Tokyo'`);
  ledger.transfer(at('01-30T10:00'), 'ann', 'deposit', 100n, 'AA');
  const won = ledger.bet(at('01-31T23:00'), 'ann', 'blackjack', 10n, 'AA');
  ledger.addStake(at('01-31T23:59'), won, 10n);
  ledger.settle(at('02-01T00:00'), won, 40n);
  const voided = ledger.bet(at('02-01T09:00'), 'ann', 'mines', 7n, 'AA');
  await ledger.save();
  await ledger.sums.step();
  ledger.rates(at('02-01T00:00'), 'EUR', { AA: '0.333' });
  ledger.bet(at('02-01T18:14'), 'ann', 'mines', 3n, 'AA');
  ledger.rates(at('02-02T08:00'), 'EUR', { AA: '0.125' });
  ledger.settle(at('02-02T09:00'), voided, 7n, 'void');
  ledger.transfer(at('02-02T10:00'), 'ann', 'credit', 5n, 'AA');
  ledger.transfer(at('02-02T18:15'), 'ann', 'withdrawal', 50n, 'AA');
  await ledger.saveAccounts();
});

const rows = async (query, ...names) => {
  const { items } = await finance.reports.activity(OPERATOR, { period: 'day', by: 'currency', ...query });
  return items.map((row) => [row.period, ...names.map((name) => row[name])].join(' '));
};

test('a round counts in the period that settles it, a void is no turnover, and closing figures run on', async () => {
  const names = ['turnover', 'payouts', 'revenue', 'voids', 'openStakes', 'playerLiability'];
  expect(await rows({ period: 'month' }, ...names)).toEqual(['2026-01 0 0 0 0 20 100', '2026-02 20 40 -20 1 3 75']);
  expect(await rows({ from: '2026-02-01', to: '2026-02-02' }, ...names)).toEqual(['2026-02-01 20 40 -20 0 10 120']);
  expect(await rows({ by: 'game', from: '2026-02-01' }, 'game', 'turnover', 'openStakes')).toEqual([
    '2026-02-01 blackjack 20 0',
    '2026-02-01 mines 0 10',
    '2026-02-02 mines 0 3',
  ]);
});

test('a day at +05:45 ends at 18:15 UTC', async () => {
  expect(await rows({ timeZone: 'Asia/Kathmandu', from: '2026-02-01' }, 'openStakes', 'withdrawals')).toEqual([
    '2026-02-01 10 0',
    '2026-02-02 3 0',
    '2026-02-03 3 50',
  ]);
});

test("a rate holds from its own millisecond, closing figures take the period's last, and a half goes away from zero", async () => {
  const names = ['currency', 'turnover', 'revenue', 'adjustments', 'openStakes', 'playerLiability'];
  expect(await rows({ in: 'EUR', period: 'month', from: '2026-02-01' }, ...names)).toEqual([
    '2026-02 EUR 6.66 -6.66 0.63 0.38 9.38',
  ]);
});

test('a missing rate is refused by name', async () => {
  await expect(rows({ in: 'EUR' })).rejects.toMatchObject({
    problem: { field: 'in', detail: 'in: there was no rate from AA to EUR at 2026-01-30T00:00:00.000Z' },
  });
  await expect(rows({ in: 'USD', from: '2026-02-01' })).rejects.toThrow('no rate from AA to USD');
});

test.each([
  ['2026-02-01T00:00:00Z', '-100 80 20 0'],
  ['2026-02-01T09:00:00.001+09:00', '-100 120 0 -20'],
  ['2026-02-01T18:14:00Z', '-100 113 7 -20'],
  ['2026-02-01T18:14:01Z', '-100 110 10 -20'],
  [undefined, '-50 72 3 -25'],
])('the trial balance as of %s is %s, by currency, brand and player', async (asOf, books) => {
  for (const by of ['currency', 'brand', 'player']) {
    const { items } = await finance.books.trialBalance(OPERATOR, { asOf, by });
    expect(items.map((row) => `${row.cashier} ${row.available} ${row.inPlay} ${row.house}`)).toEqual([books]);
  }
});

test('the books as of a position leave out what has been summed since', async () => {
  const input = { by: 'player', players: ['ann'], asOf: '2027-01-01T00:00:00.000Z', upTo: 2 };
  expect(await ledger.query('wallet', 'books', input)).toMatchObject([{ available: '90', inPlay: '10' }]);
});

test('the sums follow from the events', async () => expect(await ledger.differences()).toEqual([]));
