import { checkWallet, type WalletReport } from '@croupier/brand-wallet';
import { BaseUrl, CurrencyCode, GameId, PlayerId, type WalletProtocol, WalletToken } from '@croupier/contracts';
import { UsageError } from '@croupier/errors';
import { readTextFile } from '@croupier/input-files/read-file';
import { EXIT, print, printJson } from '@croupier/terminal';
import { readFlag } from '../flags.js';

export interface WalletCheckFlags {
  readonly protocol: WalletProtocol;
  readonly url: string;
  readonly player: string;
  readonly currency: string;
  readonly game: string;
  readonly amount: string;
  readonly decimals: number;
  readonly timeout: number;
  readonly secretFile?: string;
  readonly json?: boolean;
}

const MARKS = { passed: 'ok     ', failed: 'FAILED ', skipped: 'skipped' };

/** Never from a flag, which other users of the machine can read. */
async function readSecret(file: string | undefined): Promise<string> {
  const text = file === undefined ? process.env.CROUPIER_WALLET_SECRET : await readTextFile(file, 1);
  const secret = text?.replace(/\r?\n$/, '');
  if (secret) return secret;
  const what = "the wallet's secret, or for hub88 Croupier's private key";
  throw new UsageError(`CROUPIER_WALLET_SECRET, or the file that --secret-file names, must hold ${what}`);
}

function* describe({ ok, checks, balanceBefore, balanceAfter }: WalletReport, currency: string): Generator<string> {
  for (const { status, title, detail } of checks) {
    yield `${MARKS[status]} ${title}`;
    if (detail) yield `        ${detail}`;
  }
  const count = (wanted: string) => checks.filter(({ status }) => status === wanted).length;
  const tally = `${count('passed')} passed, ${count('failed')} failed, ${count('skipped')} skipped`;
  yield `\n${ok ? 'The wallet passed' : 'The wallet did not pass'}: ${tally}.`;
  const now = balanceAfter === null ? 'can no longer be read' : `is now ${balanceAfter} ${currency}`;
  yield balanceAfter === balanceBefore
    ? `The player's balance is ${balanceBefore} ${currency}, as it was.`
    : `The player's balance was ${balanceBefore} ${currency} and ${now}. Put it right in the wallet.`;
}

export async function walletCheck(flags: WalletCheckFlags): Promise<void> {
  const { protocol, decimals, timeout: timeoutMs, amount } = flags;
  const settings = { protocol, url: readFlag(BaseUrl, flags.url, '--url'), decimals, timeoutMs };
  const account = {
    playerId: readFlag(PlayerId, flags.player, '--player'),
    currency: readFlag(CurrencyCode, flags.currency, '--currency'),
    game: readFlag(GameId, flags.game, '--game'),
    token: readFlag(WalletToken.optional(), process.env.CROUPIER_WALLET_TOKEN || undefined, 'CROUPIER_WALLET_TOKEN'),
  };
  const secret = await readSecret(flags.secretFile);

  const stopping = new AbortController();
  process.once('SIGINT', () => {
    console.error("Stopping, once the player's balance is put back.");
    stopping.abort();
  });
  const report = await checkWallet({ settings, secret, account, amount, stopped: stopping.signal });
  if (flags.json) await printJson(report);
  else for (const line of describe(report, account.currency)) await print(line);
  process.exitCode = report.ok ? EXIT.clean : EXIT.checkFailed;
}
