import { verifyBet } from '@croupier/audit';
import { UsageError } from '@croupier/platform/errors';
import { EXIT } from '../exit.js';
import { print, printJson } from '../terminal.js';
import { readBytes } from '../text-file.js';
import { readBets } from './bet-list.js';
import { describeBet } from './describe.js';
import { complain, type Format, warn } from './output.js';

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
        'fault' in row ? { problem: { detail: row.fault } } : verifyBet({ definition, ...row.claim }, { explain });
      if ('problem' in bet) {
        status = EXIT.unusable;
        complain(`${row.at}: ${bet.problem.detail}`);
        if (json) await printJson({ error: bet.problem.detail, at: row.at });
        continue;
      }
      if (bet.commitmentMatches === false) {
        status = Math.max(status, EXIT.checkFailed);
        complain(`${row.at}: the server seed does not match the commitment`);
      }
      warn(bet.warnings, row.at);
      await (json ? printJson(bet) : print(`${describeBet(bet)}\n`));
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
