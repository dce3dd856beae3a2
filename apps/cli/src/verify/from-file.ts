import { findSharedGame, verifyBet, verifySharedRound } from '@croupier/audit';
import type { Problem } from '@croupier/contracts';
import { UsageError } from '@croupier/platform/errors';
import { nativeHashStep } from '@croupier/platform/hash-step';
import { EXIT } from '../exit.js';
import { print, printJson } from '../terminal.js';
import { readBytes } from '../text-file.js';
import { readBets } from './bet-list.js';
import { describeBet, describeSharedRound } from './describe.js';
import { complain, type Format, warn } from './output.js';
import { failureOf } from './shared.js';

/** One result for each row, so a bad row neither stops nor shifts the others. */
export async function verifyFile(
  file: string,
  definition: object | undefined,
  { json, explain }: Format,
): Promise<void> {
  let [rows, status]: [number, number] = [0, EXIT.clean];
  try {
    for await (const row of readBets(readBytes(file), file, (warning) => warn([warning], file))) {
      rows++;
      const bet =
        'fault' in row ? { problem: { detail: row.fault } } : verifyRow({ definition, ...row.claim }, explain);
      if ('problem' in bet) {
        status = EXIT.unusable;
        complain(`${row.at}: ${bet.problem.detail}`);
        if (json) await printJson({ error: bet.problem.detail, at: row.at });
        continue;
      }
      if (bet.failure !== undefined) {
        status = Math.max(status, EXIT.checkFailed);
        complain(`${row.at}: ${bet.failure}`);
      }
      warn(bet.warnings, row.at);
      await (json ? printJson(bet.result) : print(`${bet.describe()}\n`));
    }
    if (rows === 0) throw new UsageError(`${file} holds no bets`);
  } catch (error) {
    // Thrown on, it would end the process at once, and lose the results that still wait in a pipe.
    if (!(error instanceof UsageError)) throw error;
    status = EXIT.unusable;
    complain(error.message);
  }
  process.exitCode = status;
}

interface VerifiedRow {
  readonly result: object;
  readonly failure?: string;
  readonly warnings?: string[];
  describe(): string;
}

function verifyRow(claim: Record<string, unknown>, explain?: true): VerifiedRow | { problem: Problem } {
  if (findSharedGame(claim.game) && claim.serverSeed === undefined) {
    const round = verifySharedRound(claim, { explain, step: nativeHashStep });
    if ('problem' in round) return round;
    return {
      result: round,
      failure: failureOf(round),
      warnings: round.warnings,
      describe: () => describeSharedRound(round),
    };
  }
  const bet = verifyBet(claim, { explain });
  if ('problem' in bet) return bet;
  const failure = bet.commitmentMatches === false ? 'the server seed does not match the commitment' : undefined;
  const unused = claim.hash === undefined ? [] : ["its hash is not checked; a server seed's goes under serverSeedHash"];
  return { result: bet, failure, warnings: [...(bet.warnings ?? []), ...unused], describe: () => describeBet(bet) };
}
