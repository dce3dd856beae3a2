import { type Finding, Replay, type ReplayReport } from '@croupier/audit';
import { UsageError } from '@croupier/platform/errors';
import { EXIT } from '../exit.js';
import { readJsonLines } from '../json-lines.js';
import { inert, print } from '../terminal.js';

export async function replay(files: string[], { json }: { json?: true }): Promise<void> {
  const audit = new Replay();
  for (const file of files) {
    let lines = 0;
    for await (const line of readJsonLines(file)) {
      if ('fault' in line) throw new UsageError(inert(`${line.at}: ${line.fault}`));
      if (!isCloudEvent(line.value)) throw new UsageError(`${line.at}: the line is not an event; is this an export?`);
      audit.add(line.value, line.at);
      lines++;
    }
    if (lines === 0) throw new UsageError(`${file} is empty`);
  }
  const report = audit.finish();
  await print(json ? JSON.stringify(report) : describe(report));
  process.exitCode = report.ok ? EXIT.clean : EXIT.checkFailed;
}

function isCloudEvent(value: unknown): boolean {
  return typeof value === 'object' && value !== null && 'specversion' in value;
}

function describe(report: ReplayReport): string {
  const { findings, findingCount } = report;
  return [
    ...findings.map(describeFinding),
    ...(findingCount > findings.length ? [`… and ${findingCount - findings.length} more`] : []),
    `events           ${report.events}`,
    `rounds           ${report.rounds}`,
    `verified         ${report.verified}`,
    `awaiting reveal  ${report.awaitingReveal}`,
    `in play          ${report.inPlay}`,
    report.ok ? 'OK: no findings' : `FAILED: ${findingCount} ${findingCount === 1 ? 'finding' : 'findings'}`,
  ].join('\n');
}

function describeFinding({ code, message, roundId, playerId, at }: Finding): string {
  const about = [at, roundId && `round ${roundId}`, playerId && `player ${JSON.stringify(playerId)}`].filter(Boolean);
  return `${inert([code, ...about].join('  '))}\n  ${inert(message)}`;
}
