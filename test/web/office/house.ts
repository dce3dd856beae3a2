import { DICE } from '../../support/api.js';
import { eventually } from '../../support/wait.js';
import { system, type Visit } from '../site.js';
import { confirm, dialogOf, MARKUP, open, shows, unlocked } from './staff.js';

const switchOf = (visit: Visit, name: string, checked: boolean) =>
  visit.page.getByRole('switch', { name: new RegExp(`^${name}`), checked });

/** The keys in the dialog, which is then closed. */
async function storeKeys(visit: Visit) {
  const keys = [];
  for (const role of ['Operator', 'Support', 'Auditor']) keys.push(await visit.field(`${role} key`).inputValue());
  await visit.page.keyboard.press('Escape');
  expect(await visit.button('Close').isDisabled()).toBe(true);
  await visit.field('I have stored these keys').check();
  await visit.press('Close');
  return keys;
}

describe("the house's controls", () => {
  test("a brand's switch asks first and stops only that brand, and the record reads as sentences, newest first", async () => {
    const brand = await system.api.brand();
    const [player, outsider] = [await brand.api.player('100', 'eve'), await system.api.player()];
    const visit = await unlocked('switches', brand.key);
    await switchOf(visit, 'Dice', true).click();
    await visit.page.keyboard.press('Escape');
    await dialogOf(visit).waitFor({ state: 'detached' });
    expect((await player.bet()).status).toBe(201);

    await switchOf(visit, 'Dice', true).click();
    await dialogOf(visit).getByText(`the players of the brand ${brand.id}`).waitFor();
    await confirm(visit, 'Dice will refuse new bets at once', MARKUP);
    expect([(await player.bet()).body.code, (await outsider.bet()).status]).toEqual(['suspended', 201]);
    await switchOf(visit, 'Dice', false).click();
    await confirm(visit, 'Dice will take bets again', 'mended');

    await visit.field('Game').selectOption('dice');
    await visit.field('Greatest stake').fill('5');
    await visit.press('Set the limits…');
    await confirm(visit, 'New bets on Dice in USD will have these limits: greatest stake 5', 'risk');
    await shows(visit, 'Limits that are set', [['Dice', brand.id, '–', '5.00 USD', '–']]);
    expect((await player.bet({ ...DICE, amount: '6' })).body.code).toBe('stake_out_of_range');
    await visit.field(/^Least time between/).fill('2500');
    await visit.press('Set the pace…');
    await confirm(visit, 'within 2,500 ms', 'licence');
    await shows(visit, 'Paces that are set', [[brand.id, '2,500 ms']]);
    await visit.isAccessible();

    for (const amount of ['50', '80'])
      await player.post('limits', { kind: 'loss', period: 'day', currency: 'USD', amount });
    await open(visit, 'Record of changes');
    const maria = expect.stringMatching(/^Maria Key \w+$/);
    await shows(visit, 'Record of changes', [
      [
        expect.stringMatching(/^Changed the daily loss limit from 50\.00 USD to 80\.00 USD\. It takes effect on /),
        'eve',
      ],
      ['Set a daily loss limit of 50.00 USD.', 'eve', 'Player'],
      ['Changed the least time between rounds from 0 ms to 2,500 ms. licence', brand.id, maria],
      ["Set the limits of Dice in USD to: greatest stake 5.00. They were: the currency's own. risk"],
      ['Took bets on Dice again. mended'],
      [`Stopped bets on Dice. ${MARKUP}`, brand.id, maria],
    ]);
    await visit.isAccessible();
  });

  test("the deployment's switch stops every brand, whose own operator is told so", async () => {
    const brand = await system.api.brand();
    const [player, visit] = [await brand.api.player(), await unlocked('switches')];
    await switchOf(visit, 'Every game', true).click();
    await confirm(visit, 'This holds for the players of every brand');
    expect((await player.bet()).body.code).toBe('suspended');
    await (await unlocked('switches', brand.key)).sees('Off for all brands');
    await switchOf(visit, 'Every game', false).click();
    await confirm(visit, 'The games will take bets again');
    expect((await player.bet()).status).toBe(201);
  });

  test('a brand is made and changed, and its keys are shown once and replaced', async () => {
    const visit = await unlocked('brands');
    await visit.isAccessible();
    await visit.page.getByRole('link', { name: 'New brand' }).click();
    await visit.field('Id').fill('Royal!');
    await visit.field('Name').fill(MARKUP);
    await visit.press('Make the brand…');
    await visit.sees('Id: must be a brand id');
    await visit.field('Id').fill('royal');
    await visit.field('EUR').check();
    await visit.field('Profile').selectOption('uk');
    await visit.isAccessible();
    await visit.press('Make the brand…');
    await confirm(visit, 'It will take bets only in EUR');
    await visit.region('Settings').waitFor();
    await visit.isAccessible();
    const keys = await storeKeys(visit);
    const whoIs = async (token) => (await system.api.call('/v1/me', { token })).body;
    expect(await Promise.all(keys.map(whoIs))).toEqual(
      ['operator', 'support', 'auditor'].map((role) => ({ role, brand: 'royal' })),
    );
    expect(await visit.page.getByLabel(/ key$/).count()).toBe(0);

    await visit.field('Mines').check();
    await visit.field('Pages that may frame its games').fill('https://royal.example');
    await visit.press('Change the brand…');
    await confirm(visit, 'It will take bets only on Mines');
    expect((await system.api.call('/v1/brands/royal')).body).toMatchObject({
      name: MARKUP,
      currencies: ['EUR'],
      games: ['mines'],
      origins: ['https://royal.example'],
      profile: 'uk',
    });

    await visit.press('Replace the keys…');
    await confirm(visit, 'its old ones will stop working');
    const [newKey] = await storeKeys(visit);
    expect(await whoIs(newKey)).toEqual({ role: 'operator', brand: 'royal' });
    await eventually(async () => expect((await whoIs(keys[0])).code).toBe('unauthenticated'));
  });
});
