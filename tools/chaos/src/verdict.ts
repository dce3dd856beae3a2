import {
  type AuditSummary,
  type Balance,
  type LogEvent,
  type Page,
  playerWithKey,
  type TrialBalanceRow,
  type WalletCall,
} from '@croupier/contracts';
import { inBatches } from '@croupier/messaging';
import { formatAmount, parseAmount, unitsOf } from '@croupier/money';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConsumerBooks } from './check/books.js';
import { Checker } from './check/checker.js';
import type { Breach, BreachKind, Diary } from './check/diary.js';
import type { OwnWallet } from './cluster/own-wallet.js';
import { type Rig, until } from './cluster/rig.js';
import { untilAnswered } from './play/casino.js';
import { BRAND, CURRENCY, FUNDS, hasOwnWallet } from './play/player.js';

const DECIMALS = 6;
const CENT = 10_000n;
const LEASE_MS = 12_000;

export interface Verdict {
  readonly rounds: number;
  /** Those of them whose stake a brand's own wallet paid. */
  readonly ownWalletRounds: number;
  readonly events: Partial<Record<string, number>>;
  readonly breaches: Breach[];
}

/** Once all play has stopped. */
export async function judge(
  rig: Rig,
  wallet: OwnWallet,
  diary: Diary,
  books: ConsumerBooks,
  poisons: ReadonlySet<string>,
): Promise<Verdict> {
  const read = async <Body>(path: string) => (await untilAnswered<Body>(rig.casino, { path })).body;
  const breaches: Breach[] = [];
  const waitFor = (kind: BreachKind, what: string, holds: () => Promise<boolean>) =>
    until(what, holds).catch(() => void breaches.push({ kind, detail: `it never came about that ${what}` }));

  await waitFor('stuck round', 'no stake is in play', async () => {
    const { items } = await read<Page<TrialBalanceRow>>('reports/trial-balance');
    return items.every(({ inPlay }) => unitsOf(inPlay) === 0n);
  });
  // A call whose sender has died shows nowhere until its lease has run out.
  await sleep(LEASE_MS);
  await waitFor('own wallet', "the brand's wallet has acknowledged every call", async () => {
    const { items } = await read<Page<WalletCall>>('wallet-calls');
    return items.length + (await wallet.books.openRounds()).length === 0;
  });
  const file = join(rig.plan.folder, 'log.jsonl');
  const [url = ''] = rig.cluster.urls;
  await until(
    'the log is exported',
    async () => (await rig.croupier('export', '--url', url, '--out', file)).status === 0,
  );
  const checker = new Checker(diary);
  let ownWalletRounds = 0;
  for await (const line of createInterface({ input: createReadStream(file) })) {
    if (!line.startsWith('{"logindex"')) continue;
    const event = JSON.parse(line) as LogEvent;
    checker.add(event);
    if (event.type === 'croupier.round.settled.v1' && hasOwnWallet(event.subject)) ownWalletRounds++;
  }
  const settlements = checker.seen['croupier.round.settled.v1'] ?? 0;
  await waitFor('consumer', 'the consumer has every settlement', () => Promise.resolve(books.booked >= settlements));
  const balances = new Map<string, Balance | undefined>();
  const inWallet = new Map((await wallet.books.balances()).map(({ playerId, balance }) => [playerId, balance]));
  const readBalance = async (key: string) => {
    const { brand, playerId } = playerWithKey(key);
    const [ours] = (await read<Page<Balance>>(`players/${playerId}/balances?brand=${brand}`)).items;
    if (brand !== BRAND) return balances.set(key, ours);
    const [left, theirs] = [
      unitsOf(ours?.available ?? '0'),
      parseAmount(inWallet.get(playerId) ?? FUNDS, DECIMALS) ?? 0n,
    ];
    if (left >= CENT)
      breaches.push({ kind: 'own wallet', detail: `${ours?.available} of ${playerId}'s was never paid out` });
    return balances.set(key, {
      currency: CURRENCY,
      inPlay: '0',
      ...ours,
      available: formatAmount(left + theirs, DECIMALS),
    });
  };
  for (const some of inBatches([...diary.paidIn.keys()], 50)) await Promise.all(some.map(readBalance));

  for (const [kind, args] of [
    ['replay', ['replay', file]],
    ['reconcile', ['reconcile']],
  ] as const) {
    const { status, stdout, stderr } = await rig.croupier(...args);
    if (status !== 0) breaches.push({ kind, detail: (stdout || stderr).slice(0, 4_000) });
  }
  const logged = Object.values(checker.seen).reduce((sum = 0, count = 0) => sum + count, 0) ?? 0;
  await waitFor(
    'replay',
    'live replay has caught up',
    async () => (await read<AuditSummary>('audit/summary')).events >= logged,
  );
  const { items: findings } = await read<Page<unknown>>('audit/findings');
  if (findings.length > 0) breaches.push({ kind: 'replay', detail: `live replay found ${JSON.stringify(findings)}` });
  const parked = JSON.parse((await rig.croupier('parked', 'list', '--json')).stdout) as Page<{ digest: string }>;
  for (const message of parked.items.filter(({ digest }) => !poisons.has(digest))) {
    breaches.push({ kind: 'parked', detail: JSON.stringify(message) });
  }
  return {
    rounds: checker.rounds,
    ownWalletRounds,
    events: checker.seen,
    breaches: [...checker.finish(balances, books), ...breaches],
  };
}
