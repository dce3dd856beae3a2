import type { AuditSummary, Balance, LogEvent, Page, TrialBalanceRow } from '@croupier/contracts';
import { inBatches } from '@croupier/messaging';
import { unitsOf } from '@croupier/money';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { ConsumerBooks } from './check/books.js';
import { Checker } from './check/checker.js';
import type { Breach, BreachKind, Diary } from './check/diary.js';
import { type Rig, until } from './cluster/rig.js';
import { untilAnswered } from './play/casino.js';

export interface Verdict {
  readonly rounds: number;
  readonly events: Partial<Record<string, number>>;
  readonly breaches: Breach[];
}

/** Once all play has stopped. */
export async function judge(
  rig: Rig,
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
  const file = join(rig.plan.folder, 'log.jsonl');
  const [url = ''] = rig.cluster.urls;
  await until(
    'the log is exported',
    async () => (await rig.croupier('export', '--url', url, '--out', file)).status === 0,
  );
  const checker = new Checker(diary);
  for await (const line of createInterface({ input: createReadStream(file) })) {
    if (line.startsWith('{"logindex"')) checker.add(JSON.parse(line) as LogEvent);
  }
  const settlements = checker.seen['croupier.round.settled.v1'] ?? 0;
  await waitFor('consumer', 'the consumer has every settlement', () => Promise.resolve(books.booked >= settlements));
  const balances = new Map<string, Balance | undefined>();
  for (const some of inBatches([...diary.paidIn.keys()], 50)) {
    await Promise.all(
      some.map(async (id) => balances.set(id, (await read<Page<Balance>>(`players/${id}/balances`)).items[0])),
    );
  }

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
  return { rounds: checker.rounds, events: checker.seen, breaches: [...checker.finish(balances, books), ...breaches] };
}
