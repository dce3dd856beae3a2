import { unitsOf } from '@croupier/money';
import { DICE, mines, net } from '../../support/api.js';
import { eventually, times } from '../../support/wait.js';
import { exactly, system, Visit } from '../site.js';

const LIMBO = { ...DICE, game: 'limbo', params: { target: '2' } };

const rowsOf = (visit) => visit.page.getByRole('group', { name: 'Rounds', exact: true }).locator('tbody tr');
const hasRows = (visit, count) => eventually(async () => expect(await rowsOf(visit).count()).toBe(count));
const factOf = (visit, name) => visit.region('Exact amounts').locator(`dt:text-is("${name}") + dd`).innerText();

/** The count of rounds, and then the exact amounts in units. */
async function totalsIn(visit, currency) {
  const row = visit.region('Totals').getByRole('row', { name: new RegExp(`^${currency}`) });
  const rounds = await row.getByRole('cell').nth(1).innerText();
  const amounts = await row.locator('data').evaluateAll((found) => found.map(({ value }) => value));
  return [rounds, ...amounts.map(unitsOf)];
}

/** The list of games, with a slot of the operator's own. */
async function offerOwnSlot(visit) {
  const { body: json } = await system.api.call('/v1/games');
  json.items.push({
    ...json.items.find(({ id }) => id === 'hanabi'),
    id: 'own',
    rules: 'custom-slot@1',
    art: { title: 'Paper Moon', symbols: {} },
  });
  await visit.page.route('**/v1/games', (route) => route.fulfill({ json }));
}

describe('the history', () => {
  test('tells each round in short, adds up every page, and keeps its filters and page through Back', async () => {
    const [visit, player] = await Promise.all([Visit.open(), system.api.player()]);
    await player.deposit('10', 'EUR');
    const dice = (await times(27, () => player.bet())).map(({ body }) => body);
    const { body: limbo } = await player.bet({ ...LIMBO, amount: '0.123456', currency: 'EUR' });
    await player.bet(mines({ mines: 3 }));
    await offerOwnSlot(visit);
    await visit.go(`history?token=${player.token}`);

    await hasRows(visit, 25);
    expect(await rowsOf(visit).nth(0).innerText()).toMatch(/^Mines\s+3 mines on 5 × 5\s+–\s+1\.00 USD\s+Open/);
    expect(await rowsOf(visit).nth(1).innerText()).toMatch(
      new RegExp(`^Limbo\\s+Target 2\\.00×\\s+Result ${exactly(limbo.draw.result)}×\\s+0\\.12 EUR`),
    );
    expect(await totalsIn(visit, 'USD')).toEqual(['27', 27_000_000n, 27_000_000n + net(dice), net(dice)]);
    expect(await totalsIn(visit, 'EUR')).toEqual(['1', 123_456n, unitsOf(limbo.payout), net([limbo])]);
    await visit.isAccessible();

    await visit.field('Game').selectOption({ label: 'Paper Moon' });
    await visit.sees('No rounds match these filters.');
    await visit.field('Game').selectOption('dice');
    await visit.sees('Over 50.50');
    await visit.field('Period').selectOption({ label: 'Last 7 days' });
    await visit.page.locator('a[href*="period=week"]', { hasText: 'Next page' }).click();
    await hasRows(visit, 2);
    const lastPage = await rowsOf(visit).allInnerTexts();
    await rowsOf(visit).getByRole('link', { name: 'View' }).first().click();
    await visit.sees('Your round of Dice');

    await visit.page.goBack();
    await visit.sees('Page 2');
    expect(await rowsOf(visit).allInnerTexts()).toEqual(lastPage);
    expect([await visit.field('Game').inputValue(), await visit.field('Period').inputValue()]).toEqual([
      'dice',
      'week',
    ]);
    expect((await totalsIn(visit, 'USD'))[0]).toBe('27');
    expect(await visit.region('Totals').getByText('EUR').count()).toBe(0);
    await visit.page.getByRole('link', { name: 'Previous page' }).click();
    await hasRows(visit, 25);
  });

  test('says so when its totals stop short of the oldest round', async () => {
    const visit = await Visit.asPlayer('account');
    const { body: round } = await visit.player.bet();
    await visit.page.route('**/v1/rounds?*limit=200*', (route) =>
      route.fulfill({ json: { items: Array(200).fill({ ...round, payout: '0.123456' }), next: '1' } }),
    );
    await visit.go('history?game=%3Cb%3E&period=never&pages=junk');
    await visit.sees('These cover only the latest 1,000 rounds');
    expect((await totalsIn(visit, 'USD')).slice(0, 2)).toEqual(['1,000', 1_000_000_000n]);
    expect(await visit.region('Totals').locator('data').allInnerTexts()).toEqual(['1,000.00', '123.45', '−876.55']);
    await hasRows(visit, 1);
  });

  test('replays a round move by move while its seed is secret, with its exact amounts', async () => {
    const visit = await Visit.asPlayer('account', { reducedMotion: 'no-preference' });
    const open = await visit.player.survivedOnce();
    const replay = visit.region('Replay');
    const tilesOf = (what) => replay.getByRole('button', { name: new RegExp(`: ${what}`) }).count();
    await visit.go(`round?id=${open.id}`);
    await visit.sees('The draw of an open round is secret');
    expect([await tilesOf('gem'), await tilesOf('mine'), await visit.button('Replay').count()]).toEqual([1, 0, 0]);

    const { body: round } = await visit.player.act(open, { type: 'cashout' });
    await visit.page.reload();
    await visit.button('Replay').waitFor();
    await visit.sees('Not checked yet');
    const facts = await Promise.all(['Stake', 'Payout', 'Net', 'Balance after'].map((name) => factOf(visit, name)));
    expect(facts).toEqual(['1.00 USD', '1.005714 USD', '+0.005714 USD', `${exactly(round.balance)} USD`]);
    await visit.isAccessible();

    // Each state of the board is noted in the page, so that a slow test misses none.
    await replay.evaluate((section) => {
      const seen = (globalThis.boards = []);
      const count = (what) => section.querySelectorAll(`[aria-label*=": ${what}"]`).length;
      new globalThis.MutationObserver(() => {
        const board = count('mine') > 0 ? 'all shown' : `${count('gem')} found`;
        if (board !== seen.at(-1)) seen.push(board);
      }).observe(section, { subtree: true, attributes: true, childList: true });
    });
    await visit.press('Replay');
    await eventually(async () =>
      expect(await visit.page.evaluate('boards')).toEqual(['0 found', '1 found', 'all shown']),
    );
    await visit.button('Replay').waitFor();
    await visit.press('Previous move');
    expect([await tilesOf('gem'), await tilesOf('mine')]).toEqual([1, 0]);
    expect(await visit.player.history('status=open')).toEqual([]);
  });
});

describe('the lobby', () => {
  const namesOn = (visit, shelf) => visit.region(shelf).locator('.game-tile strong').allInnerTexts();
  const shelves = (visit, shelf, names) => eventually(async () => expect(await namesOn(visit, shelf)).toEqual(names));

  test("finds games by name, an operator's own too, and opens the first with Enter", async () => {
    const visit = await Visit.open();
    await offerOwnSlot(visit);
    await visit.go('');
    const search = visit.page.getByRole('searchbox', { name: 'Search games' });
    await search.fill('PAPER');
    await shelves(visit, 'Search results', ['Paper Moon', 'Rock Paper Scissors']);
    await search.fill('poker vídeo');
    await shelves(visit, 'Search results', ['Video Poker']);
    await search.fill('<whist>');
    await visit.sees('No game has that name.');
    await search.fill('hi-lo');
    await visit.sees('1 game found');
    await visit.isAccessible();
    await search.press('Enter');
    await visit.region('Hilo board').waitFor();
  });

  test('has the games last played, and one long run does not push the others out', async () => {
    const visit = await Visit.asPlayer('account');
    await visit.player.bet(LIMBO);
    await visit.player.bet(mines({ mines: 3 }));
    await visit.go('');
    await shelves(visit, 'Recently played', ['Mines', 'Limbo']);
    await times(26, () => visit.player.bet());
    await visit.page.reload();
    await shelves(visit, 'Recently played', ['Dice', 'Mines', 'Limbo']);
    await visit.isAccessible();
  });
});
