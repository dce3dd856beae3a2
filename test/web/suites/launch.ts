import { chromiumPath } from '@croupier/cluster';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { DICE, Player } from '../../support/api.js';
import { eventually } from '../../support/wait.js';
import { heardBy, useCasino } from '../casino.js';
import { home, PHONE, shown, system, Visit } from '../site.js';

const NAME = '<b>Lucky</b> & {co}';

describe('a launched game', () => {
  const [casino, stranger] = [useCasino(), useCasino()];
  const keys = {};
  const asBrand = async (path, body, brand = 'lucky') => {
    const answer = await system.api.call(`/v1/${path}`, { token: keys[brand], body });
    expect([path, answer.status < 300 || answer.text]).toEqual([path, true]);
    return answer.body;
  };

  beforeAll(async () => {
    const theme = { logo: `${casino.origin}/logo;v=1.svg`, accent: '#101080', background: '#fffbe0' };
    for (const brand of [
      { id: 'lucky', name: NAME, origins: ['https://lucky.example', casino.origin], theme },
      { id: 'plain', name: 'Plain' },
    ])
      keys[brand.id] = (await system.api.call('/v1/brands', { body: brand })).body.key;
  });

  /** For a player with 100 USD. */
  async function launch(game, { brand = 'lucky', playerId = `player-${randomUUID()}`, ...more } = {}) {
    const deposit = (amount) => asBrand(`players/${playerId}/deposits`, { amount, currency: 'USD' }, brand);
    await deposit('100');
    const { url } = await asBrand('launches', { playerId, game, currency: 'USD', ...more }, brand);
    const player = new Player(system.api, playerId, (await asBrand('sessions', { playerId }, brand)).token);
    return { url, player, deposit };
  }

  async function framed(url, options = {}) {
    const visit = await Visit.open({ isFresh: true, ...options });
    return { visit, page: visit.page, frame: await casino.hold(visit.page, url) };
  }

  async function alone(url, options = {}) {
    const visit = await Visit.open({ isFresh: true, ...options });
    await visit.page.goto(url);
    return visit;
  }

  const mainButton = (frame) => frame.locator('.main-action > button');
  const shows = (frame, balance) => frame.getByTestId('balance').getByText(balance, { exact: true }).waitFor();
  const hears = (page, type) =>
    eventually(async () => {
      const message = (await heardBy(page)).findLast((one) => one.type === `croupier.${type}`);
      expect(message).toBeDefined();
      return message;
    });

  test("only the brand's origins may frame its page, and nobody may frame another", async () => {
    const policyOf = async (path) => (await fetch(home() + path)).headers.get('content-security-policy').split('; ');
    expect(await policyOf('play/lucky')).toEqual(
      expect.arrayContaining([
        `frame-ancestors https://lucky.example ${casino.origin}`,
        `img-src 'self' ${casino.origin}`,
      ]),
    );
    for (const path of ['play/plain', 'play/default', '', 'verifier.html'])
      expect(await policyOf(path)).toEqual(expect.arrayContaining(["frame-ancestors 'none'", "img-src 'self'"]));
    for (const path of ['nobody', 'NOT%20A%20BRAND', 'lucky/'])
      expect((await system.api.call(`/play/${path}`)).body.code).toBe('not_found');

    const { url } = await launch('dice');
    const { page } = await Visit.open({ isFresh: true });
    const refused = await stranger.hold(page, url);
    expect([refused.url(), await heardBy(page)]).toEqual(['chrome-error://chromewebdata/', []]);
    // No script ran there, so the code is unspent.
    const frame = await casino.hold(page, url);
    await shows(frame, '100.00 USD');

    for (const path of ['office', 'chain', 'play/mines']) {
      await frame.evaluate(`location.hash = '#/${path}'`);
      await frame.getByRole('link', { name: 'Back to the game' }).click();
      await frame.getByRole('region', { name: 'Dice board' }).waitFor();
    }
    // Nor does one brand's page show another's player.
    const other = await launch('dice', { brand: 'plain' });
    const mixed = await casino.hold(page, other.url.replace('/plain#', '/lucky#'));
    await mixed.getByText('This link has been used').waitFor();
  });

  test("it has the brand's look and language, its name as text, a way back and the player's pages", async () => {
    const [returnUrl, depositUrl] = [`${casino.origin}/lobby`, `${casino.origin}/cashier`];
    const { url } = await launch('mines', { language: 'es_MX', returnUrl, depositUrl });
    const visit = await alone(url, { viewport: PHONE });
    const { page } = visit;
    await shows(page, '100.00 USD');
    await visit.field('Apuesta (USD)').waitFor();
    expect(page.url()).toMatch(/\/play\/lucky\?launch=[0-9a-f]{16}#\/$/);
    await eventually(async () => expect(await page.title()).toBe(`Mines · ${NAME}`));
    expect(await page.locator('.brand-mark').textContent()).toBe(NAME);
    await page.waitForFunction(() => globalThis.document.querySelector('.brand-mark img')?.naturalWidth === 40);
    const colourOf = (part) => part.evaluate((element) => globalThis.getComputedStyle(element).backgroundColor);
    expect([await colourOf(page.locator('header')), await colourOf(visit.mainButton)]).toEqual([
      'rgb(255, 251, 224)',
      'rgb(16, 16, 128)',
    ]);
    expect(await page.getByRole('link', { name: 'Depositar' }).getAttribute('href')).toBe(depositUrl);
    await visit.isAccessible();

    for (const path of ['history', 'fairness', 'account']) {
      await page.locator(`footer a[href="#/${path}"]`).click();
      await page.locator(`header a[href="#/${path}"][aria-current]`).waitFor();
    }
    await visit.isAccessible();
    await page.getByRole('link', { name: `Volver a ${NAME}` }).click();
    await page.waitForURL(returnUrl);
    expect(await page.context().cookies()).toEqual([]);
  });

  test('the casino hears of a round only as the player sees it, and can say that the balance has changed', async () => {
    const { url, player, deposit } = await launch('dice');
    const visit = await Visit.open({ isFresh: true, reducedMotion: 'no-preference' });
    const { page } = visit;
    const frame = await casino.hold(page, url);
    await frame.getByRole('region', { name: 'Dice board' }).waitFor();
    // The board stands still until the test lets it go on.
    await frame.evaluate(
      'window.held = []; window.draw = requestAnimationFrame; requestAnimationFrame = (next) => held.push(next)',
    );
    await mainButton(frame).dispatchEvent('click');
    await hears(page, 'roundStart');
    const [round] = await player.history();
    const sayChanged = () => page.evaluate(`frames[0].postMessage({ type: 'croupier.balanceChanged' }, '*')`);
    await deposit('7');
    await sayChanged();
    await shows(frame, '106.00 USD');

    const about = { game: 'dice', mode: 'real', currency: 'USD' };
    const early = [
      { type: 'croupier.ready', ...about },
      { type: 'croupier.balance', ...about, balance: '100.000000' },
      { type: 'croupier.roundStart', ...about, roundId: round.id, stake: '1.000000' },
      { type: 'croupier.balance', ...about, balance: '99.000000' },
      { type: 'croupier.balance', ...about, balance: '106.000000' },
    ];
    await eventually(async () => expect(await heardBy(page)).toEqual(early));

    await frame.evaluate('requestAnimationFrame = draw; held.forEach((next) => next())');
    await frame.getByRole('button', { name: 'Deposit' }).click();
    await hears(page, 'deposit');
    expect(await hears(page, 'roundEnd')).toEqual({
      type: 'croupier.roundEnd',
      ...about,
      roundId: round.id,
      status: 'settled',
      stake: '1.000000',
      payout: round.payout,
    });
    const [{ available }] = (await player.get('balances')).body.items;
    await eventually(async () => expect((await hears(page, 'balance')).balance).toBe(available));

    // A message from any other window is not the casino's.
    await deposit('1000');
    const asked = [];
    visit.on('request', (request) => asked.push(request.url()));
    await frame.evaluate(
      `postMessage({ type: 'croupier.balanceChanged' }, '*'); new Promise((end) => setTimeout(end, 200))`,
    );
    expect(asked).toEqual([]);
  });

  test('at Slide, a casino that asks all the time learns no result before the board has stopped', async () => {
    const { url, player } = await launch('slide');
    const { page, frame } = await framed(url, { reducedMotion: 'no-preference' });
    await page.evaluate(`setInterval(() => frames[0].postMessage({ type: 'croupier.balanceChanged' }, '*'), 100)`);
    await frame.getByLabel(/^Target/).fill('1.01');
    for (let round; !(Number(round?.payout) > 1); [round] = await player.history()) {
      await page.evaluate('heard.length = 0');
      await frame.getByRole('button', { name: /^Bet/ }).click();
      await eventually(async () => {
        const isMissed = await frame.getByText('missed its round').isVisible();
        expect(isMissed || (await heardBy(page)).some(({ type }) => type === 'croupier.roundEnd')).toBe(true);
      });
    }
    const [round] = await player.history();
    expect(await frame.locator(`.points a[href*="commitment=${round.table.commitment}"]`).count()).toBe(1);
    const story = async () => (await heardBy(page)).map(({ type, balance }) => balance ?? type).slice(-4);
    const staked = (Number(round.balance) - Number(round.payout)).toFixed(6);
    await eventually(async () =>
      expect(await story()).toEqual(['croupier.roundStart', staked, 'croupier.roundEnd', round.balance]),
    );
  });

  test("a reload keeps the session, a spent code says what to do, and one player's choices are not another's", async () => {
    const playerId = `player-${randomUUID()}`;
    const { url } = await launch('dice', { playerId });
    const visit = await alone(url);
    const { page } = visit;
    await visit.field('Stake (USD)').fill('2.50');
    const round = await visit.bet();
    await page.reload();
    await shows(page, `${shown(round.balance)} USD`);
    // As when the casino's page is reloaded, and gives its frame the same URL.
    await page.goto(url);
    expect(await visit.field('Stake (USD)').inputValue()).toBe('2.50');

    const elsewhere = await alone(url);
    await elsewhere.sees('This link has been used, or is too old');
    await elsewhere.sees('Open the game again from your casino');
    expect(elsewhere.page.url()).not.toContain(url.split('#')[1]);
    await elsewhere.isAccessible();

    for (const other of [{ playerId, brand: 'plain' }, {}]) {
      await page.goto((await launch('dice', other)).url);
      expect([await visit.field('Stake (USD)').inputValue(), await visit.textOf('net')]).toEqual(['1.00', '0.00']);
    }
    // The next player's launch has cleared the first one's session, and the lobby never had it.
    await page.goto(url);
    await visit.sees('This link has been used');
    await visit.go('');
    await visit.reads('balance', '1,000.00');
  });

  test('a session that has ended says so, in play and after a reload', async () => {
    const { url, player } = await launch('dice', { returnUrl: `${casino.origin}/` });
    const visit = await alone(url);
    await visit.bet();
    await asBrand(`players/${player.id}/revocations`, {});
    await eventually(async () => expect((await player.get('balances')).status).toBe(401));
    await visit.mainButton.click();
    await visit.page
      .locator('.notice')
      .getByRole('link', { name: `Back to ${NAME}` })
      .waitFor();
    await visit.page.reload();
    await visit.page.getByRole('heading', { name: 'Your session has ended' }).waitFor();
  });

  test('it plays and checks its rounds in a browser that blocks storage for a frame', async () => {
    const profile = system.scratch.path('strict-browser');
    mkdirSync(join(profile, 'Default'), { recursive: true });
    writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify({ profile: { cookie_controls_mode: 1 } }));
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: chromiumPath(),
      args: ['--disable-quic', '--disable-gpu'],
    });
    try {
      const { url, player } = await launch('dice');
      const { visit, page, frame } = await framed(url, { context });
      for (const store of ['localStorage', 'sessionStorage'])
        await expect(frame.evaluate(store)).rejects.toThrow('SecurityError');
      await mainButton(frame).click();
      await hears(page, 'roundEnd');
      await shows(frame, `${shown((await player.history())[0].balance)} USD`);
      await frame.locator('.outcome').getByRole('link', { name: 'Verify' }).click();
      await frame.getByRole('button', { name: 'Reveal the seed and check' }).click();
      await frame.locator('.verdict.good').first().waitFor();

      await frame.evaluate('location.reload()');
      await frame.getByText('This browser has not kept your session').waitFor();
      await visit.close();
    } finally {
      await context.close();
    }
  });

  test('play money is marked, on the page and in each message, and offers no deposit', async () => {
    const { page, frame } = await framed((await asBrand('launches/demo', { game: 'dice' })).url, { viewport: PHONE });
    await shows(frame, '1,000.00 FUN');
    await frame.getByText('Play money', { exact: true }).waitFor();
    await mainButton(frame).click();
    expect(await hears(page, 'roundEnd')).toMatchObject({ mode: 'demo', currency: 'XXX', stake: '1.000000' });
    expect(await frame.getByTestId('outcome').innerText()).toMatch(/Paid [\d.]+ FUN/);
    expect(await frame.getByRole('button', { name: 'Deposit' }).count()).toBe(0);
  });

  test("a round's link shows that round as a replay, and nothing that could change it", async () => {
    const { player } = await launch('dice');
    const { body: round } = await player.bet(DICE);
    const visit = await alone((await asBrand(`rounds/${round.id}/links`, {})).url);
    await visit.page.getByRole('heading', { name: 'Replay of a round of Dice' }).waitFor();
    await visit.sees(`Played by ${player.id}`);
    await visit.sees(round.id);
    await visit.region('Replay').locator('.stage').waitFor();
    await visit.isAccessible();
    await visit.page.evaluate(`location.hash = '#/history'`);
    expect(await visit.page.locator('nav, .dock, .wallet, form').count()).toBe(0);
  });
});
