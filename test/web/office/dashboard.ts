import { DICE } from '../../support/api.js';
import { eventually } from '../../support/wait.js';
import { exactly, system } from '../site.js';
import { cellsOf, loaded, shows, signed, sumOf, unlocked, written } from './staff.js';

const LIKELY = { ...DICE, params: { target: '5.00', condition: 'above' } };

describe('the dashboard', () => {
  let brand, ann, dollars, euros;
  const totalOf = (visit, name) => visit.region(name).locator('strong data').getAttribute('title');

  beforeAll(async () => {
    await system.api.call('/v1/rates', { body: { base: 'USD', rates: { EUR: '2' } } });
    brand = await system.api.brand();
    ann = await brand.api.player('100', 'ann');
    const bob = await brand.api.player('100', 'bob');
    await bob.deposit('100', 'EUR');
    dollars = [];
    for (const amount of ['1', '2', '3', '4', '5', '6']) dollars.push((await ann.bet({ ...LIKELY, amount })).body);
    euros = [(await bob.bet({ ...LIKELY, amount: '10', currency: 'EUR' })).body];
  });

  test('has the turnover, revenue, players, returns and largest wins of the rounds that were played', async () => {
    const visit = await unlocked('', brand.key);
    const [turnover, payouts] = [sumOf(dollars, 'totalStake'), sumOf(dollars, 'payout')];
    expect(await totalOf(visit, 'Turnover')).toBe('21.00 USD');
    expect(await totalOf(visit, 'Revenue')).toBe(`${signed(turnover - payouts)} USD`);
    expect(await visit.region('Players').locator('strong').innerText()).toBe('1');

    const chart = visit.page.getByRole('img', { name: /^Turnover by day/ });
    const bars = await chart.locator('title').allTextContents();
    expect(bars.length).toBe(30);
    await visit.page.getByText("The charts' figures").first().click();
    const days = await cellsOf(visit, "The charts' figures");
    expect(days.map(([day, amount]) => `${day}: ${amount}`)).toEqual(bars.toReversed());
    expect(days.reduce((sum, [, amount]) => sum + parseInt(amount), 0)).toBe(21);

    const row = await visit.page.getByRole('list', { name: 'Return by game' }).getByRole('listitem').innerText();
    const [, percent] = /^Dice 6 rounds\s+([\d.]+)% against 9[89]\.\d\d%/.exec(row);
    expect(Number(percent)).toBeCloseTo((100 * Number(payouts)) / Number(turnover), 1);

    const wins = dollars.filter(({ payout }) => Number(payout) > 0).reverse();
    await shows(
      visit,
      'The largest payouts',
      wins.map((win) => [
        'Dice',
        'ann',
        win.id.slice(0, 8),
        `${exactly(win.totalStake)} USD`,
        `${exactly(win.payout)} USD`,
      ]),
    );
    await visit.isAccessible();

    await visit.field('Currency').selectOption({ label: 'All, in USD' });
    await visit.press('12 months');
    await visit.page.getByRole('img', { name: /^Revenue by month/ }).waitFor();
    expect(await totalOf(visit, 'Turnover')).toBe(`${written(turnover + 2n * sumOf(euros, 'totalStake'))} USD`);
    expect(await visit.region('Players').locator('strong').innerText()).toBe('2');
  });

  test('one refresh renews every panel and says when, and a panel that fails drops its figures', async () => {
    const visit = await unlocked('', brand.key, { isFresh: true });
    await ann.bet({ ...LIKELY, amount: '9' });
    await visit.page.clock.setFixedTime(new Date(Date.now() + 60_000));
    const before = await visit.textOf('freshness');
    await visit.press('Refresh');
    await eventually(async () => expect(await totalOf(visit, 'Turnover')).toBe('30.00 USD'));
    await visit.region('Actual against expected return').getByText('7 rounds').waitFor();
    await loaded(visit);
    expect(await visit.textOf('freshness')).not.toBe(before);

    // The charts need this answer as well as the activity, which still comes.
    await visit.page.route('**/v1/reports/players*', (route) => route.abort());
    await visit.page.route('**/v1/wallet-calls/health*', (route) => route.abort());
    await visit.press('Refresh');
    await visit.page.getByRole('alert').getByText('The server did not answer').waitFor();
    await visit.region('Health').getByText('Could not be checked').waitFor();
    await visit.page.getByTestId('freshness').getByText('2 parts failed to load').waitFor();
    expect(await visit.region('Turnover').count()).toBe(0);
    await visit.region('Largest wins').getByRole('row').first().waitFor();

    await visit.page.unrouteAll();
    await visit.press('Try again');
    await loaded(visit);
    expect(await totalOf(visit, 'Turnover')).toBe('30.00 USD');
  });

  test('figures of one currency never stand under the name of another', async () => {
    const visit = await unlocked('', brand.key);
    const held = [];
    await visit.page.route('**/v1/reports/**', (route) => void held.push(route));
    await visit.field('Currency').selectOption({ label: 'Only EUR' });
    await eventually(() => expect(held.length).toBe(6));
    expect(await visit.page.locator('main').innerText()).not.toMatch(/\d USD|\d EUR/);
    await Promise.all(held.map((route) => route.continue()));
    await eventually(async () => expect(await totalOf(visit, 'Turnover')).toBe('10.00 EUR'));
  });
});
