import { verifyOnchainGame } from '@croupier/audit';
import { chromiumPath } from '@croupier/cluster';
import { MinesReader } from '@croupier/onchain';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { createTestClient, formatEther, http, parseEther } from 'viem';
import { cleanEnvironment } from '../support/cli.js';
import { eventually } from '../support/wait.js';
import { installWallet } from './wallet.js';

const MAX_TRIES = 8;

(chromiumPath() ? describe : describe.skip)('chain:demo --serve, in Chromium with a wallet', () => {
  let demo, browser, page, wallet, control, contract: MinesReader, site;
  const complaints = [];

  beforeAll(async () => {
    const args = ['apps/chain-mines/dist/main.js', 'demo', '--serve', '--port', '0', '--rpc-port', '0'];
    demo = spawn(process.execPath, args, { env: cleanEnvironment });
    let printed = '';
    demo.stderr.on('data', (text) => (printed += text));
    for await (const line of createInterface(demo.stdout)) {
      printed += `${line}\n`;
      if (line.startsWith('Play at')) break;
    }
    expect(printed).toContain('Play at');
    const after = (words) => new RegExp(`${words} +([^\\s,#]+)`).exec(printed)[1];
    site = after('Play at');
    control = createTestClient({ mode: 'anvil', transport: http(after('RPC URL')) });
    contract = new MinesReader(control, after('Mines is at'));

    const { chromium } = await import('playwright-core');
    browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-quic'] });
    page = await browser.newPage({ reducedMotion: 'reduce' });
    page.setDefaultTimeout(90_000);
    // A breach of the content security policy is one of these.
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.message));
    wallet = await installWallet(page, after('RPC URL'), after('Private key'));
  });

  afterEach(() => expect(complaints).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    if (demo.exitCode === null && demo.kill('SIGINT')) await once(demo, 'exit');
    await eventually(() => expect(fetch(site)).rejects.toThrow('fetch failed'));
  });

  const press = (name) => page.getByRole('button', { name, disabled: false }).click();
  const says = (text) => page.getByTestId('outcome').filter({ hasText: text }).waitFor();
  const tiles = (name) => page.locator(`[aria-label$=": ${name}"]`);
  const lastGame = async () => contract.game(await contract.read.lastGameOf([wallet.address]));

  async function bet(mines) {
    await page.getByLabel('Stake (ETH)').fill('0.01');
    await page.getByLabel('Mines', { exact: true }).selectOption(String(mines));
    await press('Bet');
    await says('0.01 ETH in play');
  }

  /** The test cannot see the board, so it plays the first tile until that turns out as it wants. */
  async function playUntil(wanted, mines) {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      await bet(mines);
      await press('Row 1, column 1');
      await page.locator('[aria-label^="Row 1, column 1: "]').waitFor();
      if ((await tiles(wanted).count()) === 1) return;
    }
    throw new Error(`${MAX_TRIES} games gave no ${wanted}`);
  }

  test('the page asks for an account, and then for the right chain', async () => {
    await page.goto(`${site}#/chain`);
    await press('Connect Test Wallet');
    await page.getByText('Your wallet is on chain 1.').waitFor();
    await press('Switch to chain 31337');
    await says('Choose a stake');
    expect(await page.getByRole('region', { name: 'The contract' }).textContent()).toContain(contract.address);
  });

  test('a bad stake and a refusal in the wallet are explained, and start no game', async () => {
    await page.getByLabel('Stake (ETH)').fill('1,5');
    await press('Bet');
    expect(await page.getByRole('alert').textContent()).toBe('The stake must be a number from 0.001 to 1.00 ETH.');
    wallet.refuses = true;
    await page.getByLabel('Stake (ETH)').fill('0.01');
    await press('Bet');
    await page.getByRole('alert').filter({ hasText: 'User rejected the request' }).waitFor();
    wallet.refuses = false;
    expect(await lastGame()).toBeUndefined();
  });

  test('a win survives a reload, pays what the button said, and verifies', async () => {
    await playUntil('gem', 1);
    await page.reload();
    await press('Cash out 0.010312 ETH');
    await says('Paid 0.010312 ETH on 0.01');
    expect(formatEther((await lastGame()).payout)).toBe('0.010312');
    await page.getByText('Verified in this browser').waitFor();
    expect([await tiles('mine').count(), await tiles('unopened gem').count()]).toEqual([1, 23]);
  });

  test('a loss shows the whole board, and is saved for the verifier', async () => {
    await playUntil('exploded mine', 24);
    await says('Paid 0.00 ETH');
    await eventually(async () => expect(await tiles('mine').count()).toBe(23));
    const [download] = await Promise.all([page.waitForEvent('download'), press('Save this game')]);
    const { verdict, game } = verifyOnchainGame(JSON.parse(readFileSync(await download.path(), 'utf8')));
    expect([verdict, game.status, game.exploded]).toEqual(['verified', 'busted', 0]);
  });

  test('a silent house blocks every move, and then pays the top prize', async () => {
    await bet(3);
    await control.setBalance({ address: await contract.read.house(), value: 0n });
    await press('Row 2, column 2');
    await says('Waiting for the house');
    expect(await page.getByRole('button', { name: /^(Cash out|Row)/, disabled: false }).count()).toBe(0);
    await control.setNextBlockTimestamp({ timestamp: (await lastGame()).deadline + 1n });
    await control.mine({ blocks: 1 });
    await press('Collect the top prize');
    await says('The house was late');
    expect((await lastGame()).payout).toBe(parseEther('10'));
  });

  test('it fits a phone, axe finds nothing serious, and it leaves the table when the wallet changes chain', async () => {
    await page.setViewportSize({ width: 375, height: 740 });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
    await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
    const { violations } = await page.evaluate('axe.run({ preload: false })');
    expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);
    await wallet.switchTo(10);
    await page.getByText('Your wallet is on chain 10.').waitFor();
  });
});
