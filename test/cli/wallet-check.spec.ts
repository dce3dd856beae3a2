import { checkWallet } from '@croupier/brand-wallet';
import { secretOf, useCasinos } from '../support/casino.js';
import { croupier, scratchFolder } from '../support/cli.js';

const startCasino = useCasinos();
const scratch = scratchFolder();
afterAll(scratch.remove);

async function casinoOfAnn(options = {}) {
  const casino = await startCasino({ decimals: 6, ...options });
  casino.setBalance('ann', 'USD', '20.37');
  return casino;
}

function command(casino, flags = [], env: object = { CROUPIER_WALLET_SECRET: secretOf(casino) }) {
  const { protocol, url } = casino.settings;
  return croupier(['wallet-check', '--protocol', protocol, '--url', url, '--player', 'ann', ...flags], env);
}

const check = (casino, more = {}) =>
  checkWallet({
    settings: { ...casino.settings, decimals: 6 },
    secret: secretOf(casino),
    account: { playerId: 'ann', currency: 'USD', game: 'dice' },
    amount: '1',
    ...more,
  });

const withStatus = (report, wanted) =>
  Object.fromEntries(report.checks.filter(({ status }) => status === wanted).map(({ id, detail }) => [id, detail]));

describe.each(['softswiss', 'hub88'])('%s', (protocol) => {
  test('a sound wallet passes, and is left with its balance and no open round', async () => {
    const casino = await casinoOfAnn({ protocol });
    const flags = ['--secret-file', scratch.write(`${secretOf(casino)}\n`)];
    const { status, stdout } = await command(casino, flags, { CROUPIER_WALLET_TOKEN: 'session-of-ann' });
    expect(stdout).toContain('ok      A bet that comes after its rollback takes nothing\n');
    expect(stdout).toContain("10 passed, 0 failed, 0 skipped.\nThe player's balance is 20.37 USD, as it was.\n");
    expect(status).toBe(0);
    expect([casino.balanceOf('ann'), casino.openRounds()]).toEqual(['20.370000', []]);
    expect(new Set(casino.calls().map(({ token }) => token))).toEqual(new Set(['session-of-ann']));
  });

  test.each([
    ['repeats-bets', { 'repeated-bet': 'a bet changed the balance by -4 USD, and must change it by -1 USD' }],
    ['repeats-wins', { 'repeated-win': 'a win changed the balance by 4 USD, and must change it by 1 USD' }],
    ['repeats-rollbacks', { 'repeated-rollback': 'a rollback changed the balance by 4 USD' }],
    ['ignores-rollbacks', { rollback: 'A rollback changed the balance by 0 USD', 'repeated-rollback': 'by 0 USD' }],
    ['forgets-early-rollbacks', { 'early-rollback': 'came after its rollback changed the balance by -1 USD' }],
    ['overdraws', { 'insufficient-funds': 'accepted a bet of 21 USD on a balance of 20.37 USD' }],
    ['takes-any-signature', { signature: 'accepted a bet with a wrong signature' }],
  ])('a wallet that %s fails just the checks of that, and gets its balance back', async (flaw, failures) => {
    const casino = await casinoOfAnn({ protocol, flaws: [flaw] });
    const report = await check(casino);
    const expected = Object.entries(failures).map(([id, words]) => [id, expect.stringContaining(words)]);
    expect(withStatus(report, 'failed')).toEqual(Object.fromEntries(expected));
    expect(report).toMatchObject({ ok: false, balanceBefore: '20.37', balanceAfter: '20.37' });
    expect([casino.balanceOf('ann'), casino.openRounds()]).toEqual(['20.370000', []]);
  });

  test.each([
    [['rounds'], /^The wallet rounds amounts: a bet of 1\.0+1 USD changed the balance by -1 USD\./],
    [[], /^The wallet did not accept a bet of 1\.0+1 USD: it answered/],
  ])('a wallet with two decimals and the flaws %j is told what to set', async (flaws, words) => {
    const casino = await casinoOfAnn({ protocol, decimals: 2, flaws });
    const failures = withStatus(await check(casino), 'failed');
    expect(failures).toEqual({ decimals: expect.stringMatching(words) });
    expect(failures.decimals).toContain('Set "decimals": 2 in the brand\'s wallet');
    expect((await check(casino, { settings: casino.settings })).ok).toBe(true);
    expect(casino.balanceOf('ann')).toBe('20.37');
  });
});

test('a failed check is status 1, in JSON too', async () => {
  const { status, stdout } = await command(await casinoOfAnn({ flaws: ['overdraws'] }), ['--json']);
  expect(status).toBe(1);
  expect(Object.keys(withStatus(JSON.parse(stdout), 'failed'))).toEqual(['insufficient-funds']);
});

test('passing faults are no finding', async () => {
  const casino = await casinoOfAnn();
  for (const kind of ['bet', 'win', 'rollback'] as const) casino.failNext('failAfter', kind, 2);
  expect((await check(casino)).ok).toBe(true);
});

test('a balance that cannot be put back ends the run, and is said', async () => {
  const casino = await casinoOfAnn({ flaws: ['ignores-rollbacks'] });
  casino.setFaults({ refuseWins: true });
  const { status, stdout } = await command(casino);
  expect(stdout).toContain('0 passed, 1 failed, 9 skipped');
  expect(stdout).toContain('was 20.37 USD and is now 18.37 USD. Put it right in the wallet.');
  expect(status).toBe(1);
});

test('a run that is stopped does not pass', async () => {
  const report = await check(await casinoOfAnn(), { stopped: AbortSignal.abort() });
  expect([report.ok, report.checks[0].detail]).toEqual([false, 'The run was stopped.']);
});

test('what cannot be used is status 2, and moves no money', async () => {
  const casino = await casinoOfAnn();
  const refusal = (words) => ({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
  expect(await command(casino, [], {})).toEqual(refusal('CROUPIER_WALLET_SECRET, or the file that --secret-file'));
  expect(await command(casino, [], { CROUPIER_WALLET_SECRET: 'wrong' })).toEqual(refusal('403 (wrong signature)'));
  expect(await command(casino, ['--protocol', 'hub88'])).toEqual(refusal('must be an RSA private key in PEM'));
  expect(await command(casino, ['--url', `${casino.settings.url}?key=1`])).toEqual(refusal('--url: must be an http'));
  await expect(check(casino, { amount: '5' })).rejects.toThrow('the player has 20.37 USD and needs 25 USD');
  await expect(check(casino, { amount: '0' })).rejects.toThrow('--amount: must be a decimal over zero');
  await casino.halt();
  await expect(check(casino)).rejects.toThrow('The wallet gave no balance: the connection failed (ECONNREFUSED).');
  expect(casino.transactions()).toEqual([]);
});
