import { FAULT_KINDS } from './faults.js';
import type { Outcome } from './run.js';

const MAX_BREACHES_SHOWN = 50;

function medianAndMost(times: number[]): string[] {
  const sorted = times.toSorted((a, b) => a - b);
  return [sorted[Math.floor(sorted.length / 2)], sorted.at(-1)].map((ms = NaN) => `${(ms / 1000).toFixed(1)} s`);
}

const listed = (counts: Partial<Record<string, number>>) =>
  Object.entries(counts)
    .map(([name, count]) => `${name.replace(/^croupier\.|\.v1$/g, '')}: ${count}`)
    .sort()
    .join(', ');

export function describeOutcome({ recoveries, rounds, breaches, ...outcome }: Outcome): string {
  const rows = ['no fault', ...FAULT_KINDS].flatMap((kind) => {
    const own = recoveries.filter((recovery) => recovery.kind === kind);
    const times = (['playingMs', 'wholeMs'] as const).flatMap((name) => medianAndMost(own.map((each) => each[name])));
    return own.length > 0 ? [[kind, String(own.length), ...times]] : [];
  });
  const others = recoveries.flatMap(({ othersMs }) => othersMs ?? []);
  const faults = recoveries.filter(({ kind }) => kind !== 'no fault').length;
  return [
    ...[['fault', 'times', 'playing', 'at worst', 'whole', 'at worst'], ...rows].map(
      ([kind = '', ...cells]) => kind.padEnd(30) + cells.map((cell) => cell.padStart(10)).join(''),
    ),
    '',
    ...(others.length > 0
      ? [`while a shard was frozen, the others were playing in ${medianAndMost(others).join(', and at worst ')}`]
      : []),
    `the brand's own wallet paid for ${outcome.ownWalletRounds} rounds; its ${listed(outcome.walletCalls)}`,
    `events: ${listed(outcome.events)}`,
    `answers, by status (0 is none): ${listed(outcome.statuses)}`,
    `${outcome.answersChecked} statements were held against the log; the consumer dropped ${outcome.duplicateSettlements} duplicates`,
    ...breaches.slice(0, MAX_BREACHES_SHOWN).map(({ kind, detail }) => `${kind}: ${detail}`),
    `${breaches.length === 0 ? 'OK: no breach' : `FAILED: ${breaches.length} breaches`} in ${faults} faults over ${rounds} rounds`,
  ].join('\n');
}
