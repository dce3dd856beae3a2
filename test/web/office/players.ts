import { DICE, usd } from '../../support/api.js';
import { eventually } from '../../support/wait.js';
import { system, Visit } from '../site.js';
import { cellsOf, confirm, dialogOf, loaded, MARKUP, playerPath, SEARCH, shows, sign, unlocked } from './staff.js';

async function find(visit: Visit, text: string) {
  await visit.field(SEARCH).fill(text);
  await visit.press('Find');
  await visit.region(`Results for “${text.trim()}”`).waitFor();
  await loaded(visit);
}

async function correct(visit: Visit, direction: string, amount: string) {
  await visit.field('Correction').selectOption({ label: direction });
  await visit.field('Amount').fill(amount);
  await visit.press('Correct the balance…');
}

describe('support for a player', () => {
  test("a dispute is looked up and stepped through beside its board, and the player's text stays text", async () => {
    const player = await system.api.player('100', MARKUP);
    await player.rotate(MARKUP);
    const open = await player.survivedOnce();
    const { body: round } = await player.act(open, { type: 'cashout' });
    await player.rotate();

    const visit = await unlocked('', system.keys.CROUPIER_SUPPORT_KEY);
    await find(visit, 'nobody');
    await visit.sees('Nothing was found');
    await find(visit, MARKUP);
    await visit.isAccessible();
    await visit.page.getByRole('link', { name: MARKUP }).click();
    await visit.page.getByRole('heading', { name: `Player ${MARKUP}` }).waitFor();
    await visit.field('Show all four books').check();
    await eventually(async () => {
      await visit.press('Refresh');
      const [newest] = await cellsOf(visit, 'Entries');
      expect(newest.slice(0, 5)).toEqual([
        `Settlement Mines ${round.id.slice(0, 8)}`,
        '–',
        '+1.005714',
        '−1.00',
        '−0.005714',
      ]);
    });
    await visit.isAccessible();
    expect(await visit.page.locator('img').count()).toBe(0);

    await visit
      .region('Latest rounds')
      .getByRole('link', { name: round.id.slice(0, 8) })
      .click();
    await visit.page.locator('.verdict').getByText('Verified').waitFor();
    await visit.region('Mines board').locator('.tile').first().waitFor();
    expect(await visit.region('The round').innerText()).toContain(`Client seed\n${MARKUP}`);
    const opened = [];
    for (const event of [
      'Started with 1.00 USD',
      'Reveal, tile 0',
      'Cashout',
      'Settled at 1.00×, paying 1.005714 USD',
    ]) {
      await visit.region('Events').getByRole('button', { name: event }).click();
      await visit.page.locator('[aria-current="step"]').getByText(event).waitFor();
      opened.push(await visit.board.locator('.tile.open').count());
    }
    expect(opened).toEqual([0, 1, 1, 64]);
    await visit.isAccessible();
    expect(await visit.page.locator('img').count()).toBe(0);
  });

  test('the search box finds a round and a transfer by their ids, short or whole, and by a reference', async () => {
    const player = await system.api.player('');
    const { body: deposit } = await player.deposit('12.5', 'USD', 'invoice 7731');
    const { body: round } = await player.bet();
    const visit = await unlocked();
    for (const text of [deposit.id.slice(0, 8), 'invoice 7731']) {
      await find(visit, text);
      await shows(visit, 'Results', [
        ['Transfer', player.id, '–', `Deposit ${deposit.id.slice(0, 8)} invoice 7731`, '12.50 USD'],
      ]);
    }
    for (const text of [round.id.slice(0, 8), ` ${round.id.toUpperCase()} `]) {
      await find(visit, text);
      await shows(visit, 'Results', [['Round', player.id, round.id.slice(0, 8), 'Dice', '1.00 USD']]);
    }
    await visit.page.getByRole('link', { name: round.id.slice(0, 8), exact: true }).click();
    await visit.page.getByRole('heading', { name: `Dice round ${round.id}` }).waitFor();
  });

  test("support makes a round's link, which shows that round to someone with no key", async () => {
    const brand = await system.api.brand();
    const { body: round } = await (await brand.api.player()).bet();
    const visit = await unlocked(`round?id=${round.id}`, brand.supportKey);
    await visit.press('Make a link to this round');
    const stranger = await Visit.open();
    await stranger.page.goto(await visit.field("The round's link").inputValue());
    await stranger.sees(round.serverSeedHash);
  });

  test('a correction says what it will do, needs a reason, and is made once by a double click', async () => {
    const player = await system.api.player('100');
    const visit = await unlocked(playerPath('player', player.id));
    await correct(visit, 'Add money', '0');
    await visit.sees('Amount: It must be more than zero');
    await correct(visit, 'Add money', '5');
    await visit.press('Add 5 USD');
    await visit.sees('Reason: The record needs it');
    await visit.field('Reason').fill('thought better of it');
    await visit.isAccessible();
    await visit.press('Go back');
    expect((await player.balance()).available).toBe(usd(100));

    await visit.press('Correct the balance…');
    await sign(visit, `The house will pay 5 USD into the balance of ${player.id}`, MARKUP);
    await visit.button('Add 5 USD').evaluate((button) => [button.click(), button.click()]);
    await visit.sees('It left a balance of 105.00 USD');
    await shows(visit, 'Balances by currency', [['USD', '105.00', '0.00']]);
    await shows(visit, 'Entries', [[expect.stringContaining(`${MARKUP} · Maria`), '+5.00', '105.00 USD'], []]);

    await correct(visit, 'Take money', '200');
    await sign(visit, 'The house will take 200 USD');
    await visit.press('Take 200 USD');
    await dialogOf(visit).getByRole('alert').waitFor();
    // A refusal is final under its key, so the next try must have another.
    await player.deposit('100');
    await visit.press('Take 200 USD');
    await visit.sees('It left a balance of 5.00 USD');
  });

  test('a correction whose answer is lost is made once, even if it is asked for again', async () => {
    const player = await system.api.player('100');
    const visit = await unlocked(playerPath('player', player.id));
    await visit.page.route('**/adjustments*', (route) => route.fetch().then(() => route.abort()));
    await correct(visit, 'Add money', '5');
    await sign(visit, 'The house will pay 5 USD');
    await visit.press('Add 5 USD');
    await visit.sees('This may have taken effect');
    await visit.press('Close');

    await visit.page.unrouteAll();
    await correct(visit, 'Add money', '5.00');
    await visit.press('Send it again');
    await visit.sees('It left a balance of 105.00 USD');
    expect((await player.balance()).available).toBe(usd(105));

    await correct(visit, 'Add money', '5');
    await confirm(visit, 'The house will pay 5 USD');
    expect((await player.balance()).available).toBe(usd(110));
  });

  test("a suspension stops one brand's player, and not another brand's of the same id", async () => {
    const brand = await system.api.brand();
    const [player, namesake] = [await brand.api.player('100', 'carl'), await system.api.player('100', 'carl')];
    const visit = await unlocked(playerPath('player', 'carl', brand.id));
    await visit.press('Suspend the player…');
    await confirm(visit, `New bets by carl, of the brand ${brand.id}, will be refused`, 'chargeback');
    expect([(await player.bet()).body.code, (await namesake.bet()).status]).toEqual(['suspended', 201]);
    await visit.press('Lift the suspension…');
    await confirm(visit, 'will be able to bet again', 'paid');
    expect((await player.bet()).status).toBe(201);
    await shows(visit, 'Record of changes', [['Let the player bet again. paid'], ['Suspended the player. chargeback']]);
  });

  test('free rounds are granted, played and cancelled', async () => {
    const brand = await system.api.brand();
    const player = await brand.api.player('1', 'dora');
    const visit = await unlocked('free-rounds', brand.key);
    await visit.field('Player id').fill('dora');
    await visit.press('Show');
    await visit.sees('This player has had no free rounds');
    await visit.page.getByRole('textbox', { name: 'Rounds' }).fill('3');
    await visit.field('Stake of each').fill('0.5');
    await visit.press('Grant the free rounds…');
    await visit.sees('Choose at least one game');
    expect(await visit.field('Blackjack').count()).toBe(0);
    await visit.field('Dice').check();
    await visit.press('Grant the free rounds…');
    await confirm(visit, 'will get 3 free rounds of 0.5 USD each on Dice');

    const [grant] = (await player.get('free-rounds')).body.items;
    expect((await player.bet({ ...DICE, amount: '0.5', freeRoundsId: grant.id })).status).toBe(201);
    await shows(visit, 'Free rounds', [['Dice', 'Active', '1 of 3', '0.50 USD']], { refreshing: true });
    await visit.isAccessible();
    await visit.press('Cancel…');
    await dialogOf(visit).getByText('dora will lose 2 free rounds on Dice').waitFor();
    await visit.press('Cancel the free rounds');
    await shows(visit, 'Free rounds', [['Dice', 'Cancelled', '1 of 3']]);
    expect((await player.bet({ ...DICE, amount: '0.5', freeRoundsId: grant.id })).status).toBeGreaterThan(399);
  });
});
