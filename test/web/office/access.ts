import { home, PHONE, system, Visit } from '../site.js';
import { loaded, open, playerPath, SEARCH, shows, unlocked } from './staff.js';

const BOOKS = ['Reports', 'Ledger', 'Statement', 'Wallet transactions', 'Rates'];
const HOUSE = ['Switches', 'Brands', 'Record of changes'];
const OF_AUDITOR = ['Dashboard', ...BOOKS, ...HOUSE];
const OF_SUPPORT = ['Dashboard', 'Rounds', 'Free rounds', ...BOOKS, ...HOUSE];
const CALLS = 'Stuck wallet calls';

const menuOf = (visit: Visit) =>
  visit.page.getByRole('navigation', { name: 'Back office' }).getByRole('link').allInnerTexts();

/** Each control that changes something is a switch, or has a label that ends in an ellipsis. */
const controlsOf = (visit: Visit) =>
  visit.page
    .getByRole('switch')
    .or(visit.page.getByRole('button', { name: /…$/ }))
    .allInnerTexts();

describe('who may see what', () => {
  let brand, other, player;
  beforeAll(async () => {
    [brand, other] = [await system.api.brand({ name: 'Lucky' }), await system.api.brand({ name: 'Rival' })];
    player = await brand.api.player('100', 'same-id');
    await player.bet();
    await other.api.player('7', 'same-id');
  });

  test("the office is behind a key, which a player's token is not, and which it does not store", async () => {
    const visit = await Visit.open();
    await visit.go('office');
    for (const [key, refusal] of [
      [player.token, /player's token|this call is for/i],
      ['no-such-key', /not valid/],
    ]) {
      await visit.field('Key').fill(key);
      await visit.press('Unlock');
      await visit.page.getByRole('alert').getByText(refusal).waitFor();
    }
    await visit.isAccessible();
    await visit.field('Key').fill(system.api.operatorKey);
    await visit.press('Unlock');
    await visit.page.getByRole('heading', { name: 'Dashboard' }).waitFor();
    expect(await visit.page.evaluate('localStorage.length + sessionStorage.length')).toBe(0);
    await visit.page.reload();
    await visit.field('Key').fill(system.api.operatorKey);
    await visit.press('Unlock');
    await visit.press('Lock');
    expect(await visit.field('Key').inputValue()).toBe('');
  });

  test.each([
    ['Operator', () => system.api.operatorKey, [...OF_SUPPORT, 'Audit', 'Shards', CALLS, 'Parked messages']],
    ['Support', () => system.keys.CROUPIER_SUPPORT_KEY, [...OF_SUPPORT, 'Shards', CALLS, 'Parked messages']],
    ['Auditor', () => system.keys.CROUPIER_AUDITOR_KEY, [...OF_AUDITOR, 'Audit', 'Shards', 'Parked messages']],
    ['Operator · brand', () => brand.key, [...OF_SUPPORT, CALLS]],
    ['Support · brand', () => brand.supportKey, [...OF_SUPPORT, CALLS]],
    ['Auditor · brand', () => brand.auditorKey, OF_AUDITOR],
  ])('%s: every screen in its menu loads, and only an operator has controls', async (role, keyOf, menu) => {
    const visit = await unlocked('', keyOf());
    const refused = [];
    visit.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
    expect(await visit.textOf('role')).toBe(role.replace('brand', brand.id));
    expect(await menuOf(visit)).toEqual(menu);
    expect(await visit.field('Brand to look at').count()).toBe(role.includes('brand') ? 0 : 1);

    const controls = [];
    for (const screen of menu) {
      await open(visit, screen);
      controls.push(...(await controlsOf(visit)));
      if (role.includes('brand')) expect(await visit.page.locator('main').innerText()).not.toContain(other.id);
    }
    await visit.go(`office/brand?id=${brand.id}`);
    await visit.region('Lucky').waitFor();
    controls.push(...(await controlsOf(visit)));
    await visit.go(`office/${playerPath('player', player.id, brand.id)}`);
    if (role.startsWith('Auditor')) await visit.sees('This screen is not open to your key');
    else await visit.region('Balances').waitFor();
    if (!role.startsWith('Auditor')) await loaded(visit);
    controls.push(...(await controlsOf(visit)));

    expect(refused).toEqual([]);
    const ofBrand = ['Set the limits…', 'Set the pace…', 'Correct the balance…', 'Suspend the player…'];
    const ofDeployment = [...ofBrand, 'Set the rates…', 'Replace the keys…', 'Change the brand…'];
    const expected = { Operator: ofDeployment, 'Operator · brand': ofBrand }[role] ?? [];
    expect(controls.filter((label) => label.endsWith('…')).sort()).toEqual(expected.sort());
    expect(controls.includes('Dice')).toBe(role.startsWith('Operator'));
  });

  test("a deployment's key finds one id in two brands, and can choose to look at one", async () => {
    const visit = await unlocked();
    await visit.field(SEARCH).fill('same-id');
    await visit.press('Find');
    await visit.page.getByRole('row', { name: brand.id }).waitFor();
    await visit.page.getByRole('row', { name: other.id }).getByRole('link').click();
    await shows(visit, 'Balances by currency', [['USD', '7.00', '0.00']]);

    await visit.field('Brand to look at').selectOption({ label: 'Rival' });
    await visit.page.getByRole('heading', { name: 'Dashboard' }).waitFor();
    expect(await menuOf(visit)).toEqual([...OF_SUPPORT, CALLS]);
    await open(visit, 'Ledger');
    await shows(visit, 'Entries', [[expect.stringMatching(/^Deposit/), 'same-id', '+7.00', '7.00 USD']]);
  });

  test("a brand's key finds nothing of another brand", async () => {
    const { body: round } = await player.bet();
    const visit = await unlocked(`search?q=${round.id}`, other.key);
    await visit.sees('Nothing was found');
    await visit.go(`office/round?id=${round.id}`);
    await visit.page.getByRole('alert').getByText('This could not be loaded').waitFor();
  });

  test('it is in Spanish, and its menu opens on a phone', async () => {
    const visit = await Visit.open({ locale: 'es-ES', viewport: PHONE });
    await visit.go('office');
    await visit.page.locator('input[type=password]').fill(brand.key);
    await visit.page.keyboard.press('Enter');
    await visit.page.getByRole('heading', { name: 'Mayores premios' }).waitFor();
    await visit.isAccessible();
    await visit.press('Menú');
    await visit.page.getByRole('link', { name: 'Marcas', exact: true }).click();
    await visit.page.getByRole('heading', { name: 'Casinos de este servidor' }).waitFor();
  });

  test("the lobby's scripts have none of the office's screens or messages", async () => {
    const visit = await Visit.open({ isFresh: true });
    const scripts = [];
    visit.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
    const found = async () => {
      const text = (await Promise.all(scripts)).join();
      return ['Reporting currency', 'office-menu', 'Largest wins'].filter((mark) => text.includes(mark));
    };
    await visit.page.goto(home());
    await visit.page.locator('.game-tile').first().waitFor();
    expect(await found()).toEqual([]);
    await visit.go('office');
    await visit.field('Key').waitFor();
    expect(await found()).toHaveLength(3);
  });
});
