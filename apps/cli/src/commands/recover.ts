import { Note } from '@croupier/contracts';
import { type Recovered, recoverFromRestore, type RecoveryPlan } from '@croupier/server';
import { columns, EXIT, inert, print, printJson } from '@croupier/terminal';
import { readFlag } from '../flags.js';

export interface RecoverOptions extends RecoveryPlan {
  json?: true;
}

export async function recover({ json, ...plan }: RecoverOptions): Promise<void> {
  const result = await recoverFromRestore({ ...plan, reason: readFlag(Note, plan.reason, '--reason') });
  process.exitCode = result.ok ? EXIT.clean : EXIT.checkFailed;
  await (json ? printJson(result) : print(describe(result).map(inert).join('\n')));
}

function describe({ ok, lostEntries, chains, tableRounds, stakes, atTables, players, left }: Recovered): string[] {
  const counts = {
    ...(lostEntries !== null && { 'lost ledger entries saved': lostEntries }),
    'chains retired': chains.length,
    "tables' rounds ended": tableRounds,
    'stakes settled or refunded': stakes,
    ...(atTables !== undefined && { "stakes at shard 1's tables, settled at the start": atTables }),
    'players with new seeds': players,
  };
  return [
    ...columns(Object.entries(counts).map(([name, count]) => [name, String(count)])),
    'The log will go on under a new origin. Once the auditor has started, give its witnesses GET /v1/audit/key.',
    ...left.players.map((playerId) => `the player ${JSON.stringify(playerId)} still has a seed of the backup`),
    ...left.causes.map((cause) => `could not be handled: ${cause}`),
    ok
      ? 'OK: nothing is in play, and no seed or chain of the backup is live'
      : `FAILED: stakes in play: ${left.stakes}; players with old seeds: ${left.playerCount}. Take no bets: mend the cause, and run this again`,
  ];
}
