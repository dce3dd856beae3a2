import type { WalletSettings } from '@croupier/contracts';
import { UsageError } from '@croupier/errors';
import { formatAmount, MAX_DECIMALS, parseAmount, shortestForm } from '@croupier/money';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { openLink } from '../http-link.js';
import type { WalletAccount } from '../link.js';
import { walletDecimals } from '../protocols.js';
import { type Check, CHECKS, STAKES_NEEDED } from './checks.js';
import { Finding, Trial } from './trial.js';

export interface CheckPlan {
  readonly settings: WalletSettings;
  readonly secret: string;
  readonly account: WalletAccount & { readonly game: string };
  /** The stake of each test bet. */
  readonly amount: string;
  /** The check that is under way still ends, and puts the balance back. */
  readonly stopped?: AbortSignal;
}

export interface CheckResult extends Pick<Check, 'id' | 'title'> {
  readonly status: 'passed' | 'failed' | 'skipped';
  readonly detail?: string;
}

export interface WalletReport {
  readonly ok: boolean;
  readonly checks: CheckResult[];
  readonly balanceBefore: string;
  /** Null if the wallet no longer gives one. */
  readonly balanceAfter: string | null;
}

function findingIn(error: unknown): Finding {
  if (error instanceof Finding) return error;
  throw error;
}

function wrongSecret({ protocol }: WalletSettings): string {
  if (protocol !== 'hub88') return randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  return privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

/** Plays a few rounds for one test player, and leaves that player's balance as it was. */
export async function checkWallet({ settings, secret, account, amount, stopped }: CheckPlan): Promise<WalletReport> {
  const decimals = walletDecimals(settings, account.currency);
  const units = parseAmount(amount, decimals);
  if (!units) throw new UsageError(`--amount: must be a decimal over zero, with at most ${decimals} decimals`);

  let link;
  try {
    link = openLink(settings, secret);
  } catch {
    throw new UsageError('the secret for hub88 must be an RSA private key in PEM, with no passphrase');
  }
  const forger = openLink(settings, wrongSecret(settings));
  try {
    return await runChecks(new Trial(link, forger, account, units * 10n ** BigInt(MAX_DECIMALS - decimals)), stopped);
  } finally {
    await Promise.all([link.close(), forger.close()]);
  }
}

async function runChecks(trial: Trial, stopped?: AbortSignal): Promise<WalletReport> {
  const before = await trial.balance().catch(findingIn);
  if (before instanceof Finding)
    throw new UsageError(`${before.message} Check the URL, the secret, the player and the currency.`);
  const needed = BigInt(STAKES_NEEDED) * trial.stake;
  if (before < needed) {
    const [has, needs] = [trial.show(before), trial.show(needed)];
    throw new UsageError(`the player has ${has} and needs ${needs}; add funds, or give a smaller --amount`);
  }

  const checks: CheckResult[] = [];
  let after: bigint | Finding = before;
  for (const { id, title, run } of CHECKS) {
    if (after !== before || stopped?.aborted) {
      const detail = after === before ? 'The run was stopped.' : 'The balance could not be put back.';
      checks.push({ id, title, status: 'skipped', detail });
      continue;
    }
    const result = await run(trial).catch(findingIn);
    if (result instanceof Finding) checks.push({ id, title, status: 'failed', detail: result.message });
    else checks.push({ id, title, ...(result ? { status: 'skipped', detail: result } : { status: 'passed' }) });
    // The balance tells whether this worked.
    await trial.restore(before).catch(findingIn);
    after = await trial.balance().catch(findingIn);
  }

  const text = (balance: bigint) => shortestForm(formatAmount(balance, MAX_DECIMALS));
  return {
    ok: after === before && !stopped?.aborted && checks.every(({ status }) => status !== 'failed'),
    checks,
    balanceBefore: text(before),
    balanceAfter: after instanceof Finding ? null : text(after),
  };
}
