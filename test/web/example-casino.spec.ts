import { chromiumPath, endWithThisProcess, freePort, ROOT } from '@croupier/cluster';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { cleanEnvironment } from '../support/cli.js';
import { eventually } from '../support/wait.js';

/** Its Croupier makes a store from nothing. This only ends a hung test. */
const START_MS = 150_000;

let example, browser, page, game, origin;
const errors = [];

beforeAll(async () => {
  const flags = ['--port', '0', '--croupier-port', String(await freePort())];
  example = spawn(process.execPath, [join(ROOT, 'examples/casino/main.js'), ...flags], {
    env: cleanEnvironment,
    detached: true,
  });
  endWithThisProcess(example);
  let output = '';
  for (const stream of [example.stdout, example.stderr]) stream.on('data', (text) => (output += text));
  browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-quic', '--disable-gpu'] });
  origin = await eventually(() => {
    expect(output).toMatch(/The casino is open at/);
    return /The casino is open at (\S+)\//.exec(output)[1];
  }, START_MS);
  page = await browser.newPage({ reducedMotion: 'reduce' });
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.goto(origin);
  game = page.frameLocator('iframe');
});

afterAll(async () => {
  await browser?.close();
  if (example.kill()) await once(example, 'exit');
  expect(errors).toEqual([]);
});

const centsIn = (text) => BigInt(/(\d+)\.(\d\d)/.exec(text).slice(1).join(''));

async function inWallet() {
  const answer = await fetch(`${origin}/api/account`, { method: 'POST', headers: { origin }, body: '{}' });
  return centsIn(JSON.parse(await answer.text()).balance);
}

/** The casino's wallet, its page and the game all have that many cents. */
const allShow = (cents) =>
  eventually(async () => {
    const texts = await Promise.all([page.getByLabel('Balance').innerText(), game.getByTestId('balance').innerText()]);
    expect([await inWallet(), ...texts.map(centsIn)]).toEqual([cents, cents, cents]);
  });

/** Turns one tile, cashes out if it was a gem, and gives the payout in millionths. */
async function playMines(whileOpen = async () => undefined) {
  await game.locator('.main-action > .primary[aria-disabled="false"]').click();
  await game.getByTestId('outcome').getByText('in play').waitFor();
  await whileOpen();
  await game.locator('.tile').first().click();
  const [cashOut, paid] = [
    game.getByRole('button', { name: /^Cash out/ }),
    game.getByTestId('outcome').getByText('Paid'),
  ];
  await game.getByText('in play, now at').and(game.locator(':not(:has-text("1.00×"))')).or(paid).first().waitFor();
  if (!(await paid.isVisible())) await cashOut.click();
  return BigInt((await paid.locator('data').first().getAttribute('value')).replace('.', ''));
}

let cents = 10_000n;
/** What was won beyond whole cents, which goes out with a later win. */
let carried = 0n;

function win(millionths) {
  carried += millionths;
  cents += carried / 10_000n;
  carried %= 10_000n;
}

test('the example casino, on another origin, frames Mines, plays it and shows the new balance', async () => {
  await game.getByText('Harbour Lights').waitFor();
  expect(new URL(page.frames()[1].url()).hostname).not.toBe(new URL(origin).hostname);
  await allShow(cents);
  for (let payout = 0n; payout === 0n;) {
    payout = await playMines(() => allShow((cents -= 100n)));
    win(payout);
    await allShow(cents);
  }
  await page.getByText(/^The round paid 1\.\d\d USD/).waitFor();
});

test("the game's Deposit opens the casino's cashier, and the game then shows the money", async () => {
  await game.getByRole('button', { name: 'Deposit' }).click();
  await page.getByLabel('Amount (USD)').fill('12.34');
  await page.getByRole('button', { name: 'Pay in' }).click();
  await allShow((cents += 1_234n));
});

test('its free rounds cost nothing, and its wallet gets their winnings after the last', async () => {
  await page.getByRole('button', { name: 'Give 5 free rounds' }).click();
  await game.getByRole('button', { name: 'Use them' }).click();
  let won = 0n;
  for (let round = 0; round < 5; round++) won += await playMines(() => allShow(cents));
  await game.getByText('Your free rounds are over').waitFor();
  win(won);
  await allShow(cents);
});
