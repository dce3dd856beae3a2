import { DICE, usd } from '../../support/api.js';
import { system, type Visit } from '../site.js';
import { cellsOf, confirm, loaded, open, savedBy, shows, signed, sumOf, unlocked, written } from './staff.js';

const dayAfter = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

/** Today is inside it, in any time zone. */
async function chooseDays(visit: Visit, first = dayAfter(-2), last = dayAfter(2)) {
  await visit.field('First day').fill(first);
  await visit.field('Last day').fill(last);
}

describe('the books', () => {
  let brand, ann, bob, annsRound, bobsRound;
  beforeAll(async () => {
    brand = await system.api.brand();
    [ann, bob] = [await brand.api.player('100', 'ann'), await brand.api.player('', 'bob')];
    await bob.deposit('50', 'EUR');
    const visit = await unlocked('rates');
    await visit.field('1 EUR in USD').fill('1,25');
    await visit.press('Set the rates…');
    await confirm(visit, '1 EUR will be worth 1.25 USD');
    await shows(visit, 'Rates', [
      ['1 EUR', '1.25 USD'],
      ['1 BTC', 'No rate'],
      ['1 ETH', 'No rate'],
    ]);
    await visit.isAccessible();
    annsRound = (await ann.bet({ ...DICE, amount: '3' })).body;
    bobsRound = (await bob.bet({ ...DICE, amount: '8', currency: 'EUR' })).body;
  });

  test('a report by player or brand, in a time zone and one currency, is the same on the screen and as CSV', async () => {
    const visit = await unlocked('reports', brand.auditorKey);
    await chooseDays(visit);
    await visit.field('Period').selectOption('all');
    await visit.field('A row for each').selectOption('player');
    const revenue = signed(usd(3) - sumOf([annsRound], 'payout'));
    await shows(visit, 'Activity by period', [
      ['ann', 'USD', '1', '3.00', expect.anything(), revenue],
      ['bob', 'EUR', '1', '8.00'],
    ]);
    await visit.field('Reporting currency').selectOption('USD');
    await visit.field('Time zone').selectOption('Europe/Malta');
    await shows(visit, 'Activity by period', [
      ['ann', 'USD', '1', '3.00'],
      ['bob', 'USD', '1', '10.00'],
    ]);
    const query = `period=all&by=player&from=${dayAfter(-2)}&to=${dayAfter(3)}&timeZone=Europe/Malta&in=USD&format=csv`;
    expect(await savedBy(visit, 'Activity')).toBe((await brand.api.call(`/v1/reports/activity?${query}`)).text);
    await visit.press('Cashier');
    await shows(visit, 'Activity by period', [['ann', 'USD', '100.00'], ['bob']]);
    expect((await cellsOf(visit, 'The books by currency')).map((row) => [row[0], row[1], row.at(-1)]).sort()).toEqual([
      ['EUR', '−50.00', '0.00'],
      ['USD', '−100.00', '0.00'],
    ]);
    await visit.isAccessible();

    const whole = await unlocked('reports');
    await chooseDays(whole);
    await whole.field('A row for each').selectOption('brand');
    await whole.page.getByRole('row', { name: new RegExp(`${brand.id} EUR 1 8\\.00`) }).waitFor();
  });

  test('a round is on the day that the chosen time zone gives it', async () => {
    const visit = await unlocked('reports', brand.key);
    await chooseDays(visit);
    const { settledAt } = (await brand.api.call('/v1/settlements?playerId=bob')).body.items[0];
    // These two are 25 hours apart, so they never have the same date.
    for (const timeZone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
      await visit.field('Time zone').selectOption(timeZone);
      const day = new Date(settledAt).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone });
      await visit.page.getByRole('row', { name: new RegExp(`^${day} EUR 1 8\\.00`) }).waitFor();
    }
  });

  test('dates that cannot be used get a message, and no figures', async () => {
    const visit = await unlocked('reports', brand.key);
    for (const [first, last, fault] of [
      ['2026-1-5', dayAfter(2), 'Write a date as year, month and day'],
      ['2026-02-30', dayAfter(2), 'The calendar has no such day'],
      [dayAfter(2), dayAfter(-2), 'The last day is before the first'],
    ]) {
      await chooseDays(visit, first, last);
      await visit.sees(fault);
      expect(await visit.region('Activity').getByRole('table').count()).toBe(0);
      expect(await visit.region('Activity').getByRole('button', { name: 'Save as CSV' }).count()).toBe(0);
    }
    await chooseDays(visit);
    await visit.region('Activity').getByRole('table').waitFor();
  });

  test('a missing rate is named, in place of the report', async () => {
    const visit = await unlocked('reports', brand.key);
    await chooseDays(visit);
    await visit.field('Reporting currency').selectOption('BTC');
    await visit
      .region('Activity')
      .getByRole('alert')
      .getByText(/rate.*BTC/)
      .waitFor();
    expect(await visit.region('Activity').getByRole('table').count()).toBe(0);
  });

  test("a player's statement has the opening balance, the entries and the closing balance", async () => {
    const visit = await unlocked('ledger', brand.auditorKey);
    await visit.page.getByRole('link', { name: 'bob' }).first().click();
    await visit.region('Statement of bob').waitFor();
    await chooseDays(visit);
    const closing = written(usd(42) + sumOf([bobsRound], 'payout'));
    await shows(visit, 'Opening and closing balances', [['EUR', '0.00', '0.00', closing, '0.00']]);
    await shows(visit, 'Entries', [
      [expect.stringMatching(/^Deposit/), '+50.00', '50.00 EUR'],
      [expect.stringMatching(/^Stake Dice/), '−8.00', '42.00 EUR'],
      [expect.stringMatching(/^Settlement Dice/), expect.anything(), `${closing} EUR`],
    ]);
    expect(await savedBy(visit, 'Statement of bob')).toContain(bobsRound.id);
    await visit.isAccessible();
    await chooseDays(visit, dayAfter(2), dayAfter(3));
    await shows(visit, 'Opening and closing balances', [['EUR', closing, '0.00', closing, '0.00']]);
  });

  test('the ledger opens on its newest entries, and pages back to the oldest', async () => {
    const own = await system.api.brand();
    const player = await own.api.player('');
    for (let amount = 1; amount <= 22; amount++) await player.deposit(String(amount));
    const visit = await unlocked('', own.supportKey);
    await open(visit, 'Ledger');
    const amounts = async () => (await cellsOf(visit, 'Entries')).map((row) => parseInt(row[2]));
    expect(await amounts()).toEqual(Array.from({ length: 20 }, (_, i) => 22 - i));
    await visit.isAccessible();
    await visit.press('Next page');
    await visit.sees('Page 2');
    await loaded(visit);
    expect([await amounts(), await visit.button('Next page').isDisabled()]).toEqual([[2, 1], true]);
  });
});
