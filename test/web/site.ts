import { chromiumPath } from '@croupier/cluster';
import { readFileSync } from 'node:fs';
import { type Browser, type BrowserContext, chromium, type Page } from 'playwright-core';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 667 };

/** It only ends a hung test. */
const PATIENCE_MS = 90_000;
/** A table's later rows repeat the markup and colours of its first, and would take most of axe's time. */
const REPEATED_ROWS = 'tbody tr:nth-child(n + 5):not([aria-current])';
const MAX_TAB_STOPS = 40;
const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** A paytable may scroll sideways, but no list of rounds or of money may hide a column. */
const CUT_LISTS = `[...document.querySelectorAll('.table:not(.game-facts *)')]
  .filter((table) => table.scrollWidth > table.clientWidth).map((table) => table.ariaLabel)`;

export const system = useSystem({
  args: ['--demo'],
  // A loaded machine must not look like an outage of a table's clock.
  env: { CROUPIER_TABLE_BETTING_MS: '2000', CROUPIER_TABLE_PAUSE_MS: '1000', CROUPIER_TABLE_OUTAGE_MS: '60000' },
});

let browser: Browser;
const visits = new Set<Visit>();
/** A new page costs more than most tests, so one that is done with is emptied and used again. */
const spare: Page[] = [];
/** What no page may do: throw, break its content security policy, or ask another host for anything. */
const breaches: string[] = [];

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-quic', '--disable-gpu'] });
});
afterAll(() => browser?.close());
afterEach(async () => {
  // A second tab closes before its first is emptied.
  for (const visit of [...visits].reverse()) if (!visit.isKept) await visit.close();
  expect(breaches.splice(0)).toEqual([]);
});

export const home = () => `${system.api.urls[0]}/`;

/** The origins of the tests' own casinos, which hold a game in a frame. */
export const casinos = new Set<string>();

async function newPage(context: BrowserContext): Promise<Page> {
  const page = await context.newPage();
  await page.exposeFunction('noteBreach', (what) => breaches.push(what));
  await page.addInitScript(
    `addEventListener('securitypolicyviolation', (e) => noteBreach(e.violatedDirective + ' ' + e.blockedURI))`,
  );
  page.on('pageerror', (error) => breaches.push(String(error.stack)));
  page.on('request', (request) => {
    const url = request.url();
    if (/^http/.test(url) && !url.startsWith(home()) && !casinos.has(new URL(url).origin)) breaches.push(url);
  });
  return page;
}

/** An amount of dollars from the API, as a player should see it: to the cent, but with two digits of a small one. */
export function shown(amount: string): string {
  return exactly(/^0\.0+[1-9]\d?|^\d+\.\d\d/.exec(amount)[0]);
}

/** An amount from the API, as a proof or the back office should write it. */
export function exactly(amount: string): string {
  const [whole, decimals] = amount.split('.');
  return `${BigInt(whole).toLocaleString('en-US')}.${decimals.replace(/0+$/, '').padEnd(2, '0')}`;
}

/** One person in a browser of their own. */
export class Visit {
  player;
  readonly #listeners = [];

  /** A visit that `isKept` is left open after a test. */
  private constructor(
    public page: Page,
    public isKept: boolean,
    private readonly isReusable: boolean,
  ) {}

  static async open({
    viewport = DESKTOP,
    reducedMotion = 'reduce' as 'reduce' | 'no-preference',
    offline = false,
    isKept = false,
    locale = undefined as string | undefined,
    context = undefined as BrowserContext | undefined,
    /** For a visit that fakes the clock or adds a script, which no later one should inherit. */
    isFresh = false,
  } = {}) {
    const isReusable = !locale && !context && !isFresh;
    const page = (isReusable && spare.pop()) || (await newPage(context ?? (await browser.newContext({ locale }))));
    const visit = new Visit(page, isKept, isReusable);
    visit.page.setDefaultTimeout(PATIENCE_MS);
    await visit.page.setViewportSize(viewport);
    await visit.page.emulateMedia({ reducedMotion });
    await visit.page.context().setOffline(offline);
    visits.add(visit);
    return visit;
  }

  /** A player with 100 USD, who comes by an operator's link. */
  static async asPlayer(path: string, { id = undefined, ...options } = {}) {
    const [visit, player] = await Promise.all([Visit.open(options), system.api.player('100', id)]);
    visit.player = player;
    await visit.go(`${path}?token=${player.token}`);
    await visit.page.getByTestId('balance').waitFor();
    return visit;
  }

  /** Another tab of the same browser. */
  async secondTab(path: string, options = {}) {
    const tab = await Visit.open({ ...options, context: this.page.context() });
    tab.player = this.player;
    await tab.go(path);
    await tab.page.getByTestId('balance').waitFor();
    return tab;
  }

  async close() {
    visits.delete(this);
    if (!this.isReusable) return this.page.close();
    await this.page.unrouteAll({ behavior: 'ignoreErrors' });
    await this.page.context().setOffline(false);
    await this.page.goto(`${home()}health/live`);
    await this.page.evaluate('localStorage.clear(); sessionStorage.clear()');
    for (const [event, listener] of this.#listeners) this.page.off(event, listener);
    spare.push(this.page);
  }

  /** Unlike `page.on`, it ends with the visit. */
  on(event, listener) {
    this.#listeners.push([event, listener]);
    this.page.on(event, listener);
  }

  go = (path: string) => this.page.goto(`${home()}#/${path}`);
  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  press = (name: string | RegExp) => this.button(name).click();
  field = (label: string | RegExp) => this.page.getByLabel(label, { exact: true });
  region = (name: string | RegExp) => this.page.getByRole('region', { name, exact: true });
  sees = (text: string | RegExp) => this.page.getByText(text).first().waitFor();
  textOf = (testId: string) => this.page.getByTestId(testId).innerText();
  reads = (testId: string, text: string) => eventually(async () => expect(await this.textOf(testId)).toBe(text));

  /** Presses a key until the focus is on something of that name. */
  async tabTo(name: RegExp, key = 'Tab') {
    const focused = () => this.page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.textContent');
    for (let stops = 0; stops < MAX_TAB_STOPS && !name.test(String(await focused())); stops++)
      await this.page.keyboard.press(key);
    expect(await focused()).toMatch(name);
  }

  get board() {
    return this.page.locator('.stage');
  }

  get mainButton() {
    return this.page.locator('.main-action > button');
  }

  /** The names of all that the board shows as pictures. */
  pictures(within = this.board): Promise<string[]> {
    return within.getByRole('img').evaluateAll((found) => found.map((picture) => picture.ariaLabel));
  }

  /** Does something on a game's page, and gives the round that the server answered with, once the board has caught up. */
  async answerTo(deed: () => Promise<unknown>) {
    const isAnswer = (response) =>
      response.request().method() === 'POST' && /\/v1\/rounds/.test(response.url()) && response.status() !== 202;
    const [response] = await Promise.all([this.page.waitForResponse(isAnswer), deed()]);
    const round = JSON.parse(await response.text());
    expect(round).toHaveProperty('game');
    if (round.payout === null) await this.page.getByTestId('outcome').getByText('in play').waitFor();
    else await this.page.locator(`.outcome a[href$="${round.id}"]`).waitFor();
    return round;
  }

  /** Two taps on one spot, whatever is there by the second. The page times them, so a busy machine cannot part them. */
  async doubleTap(target = this.mainButton, gapMs = 250) {
    await target.click({ trial: true });
    await target.evaluate(async (element, ms) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const tap = () =>
        element.ownerDocument
          .elementFromPoint(x + width / 2, y + height / 2)
          ?.closest('button')
          ?.click();
      const second = new Promise((resolve) => setTimeout(() => resolve(tap()), ms));
      tap();
      await second;
    }, gapMs);
  }

  bet = () => this.answerTo(() => this.mainButton.click());

  /** The page says what the server settled, and shows the server's balance. */
  async showsSettled(round) {
    expect(round.status).toBe('settled');
    expect(await this.textOf('outcome')).toContain(`Paid ${shown(round.payout)} ${round.currency}`);
    expect(await this.textOf('balance')).toBe(shown(round.balance));
  }

  /** axe finds nothing serious at the present size, and nothing spills sideways on a phone or a desktop. */
  async isAccessible() {
    const { page } = this;
    await page.getByRole('progressbar').first().waitFor({ state: 'detached' });
    if (await page.evaluate('typeof axe === "undefined"')) await page.evaluate(AXE);
    const violations =
      await page.evaluate(`axe.run({ exclude: ['${REPEATED_ROWS}'] }, { resultTypes: ['violations'] }).then(({ violations }) => violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => id + ': ' + nodes.map(({ html }) => html.slice(0, 160)).join(' ')))`);
    expect({ at: page.url(), violations }).toEqual({ at: page.url(), violations: [] });

    const size = page.viewportSize();
    for (const viewport of [size.width === PHONE.width ? DESKTOP : PHONE, size]) {
      await page.setViewportSize(viewport);
      const width = await page.evaluate('document.documentElement.scrollWidth');
      expect({ at: page.url(), width }).toEqual({ at: page.url(), width: viewport.width });
      expect({ at: page.url(), cut: await page.evaluate(CUT_LISTS) }).toEqual({ at: page.url(), cut: [] });
    }
  }
}
