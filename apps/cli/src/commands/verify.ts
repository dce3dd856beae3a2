import { UsageError } from '@croupier/platform/errors';
import { verifyFile } from '../verify/from-file.js';
import { type BetFlags, verifyFlags } from '../verify/from-flags.js';
import { verifySavedRound } from '../verify/from-round.js';
import { flagOf, type Format } from '../verify/output.js';

export interface VerifyOptions extends BetFlags, Format {
  file?: string;
  round?: string;
}

export async function verify(options: VerifyOptions): Promise<void> {
  const { file, round, json, explain, ...flags } = options;
  const allowOnly = (allowed: string[], reason: string) => {
    const extra = Object.keys(options).find((name) => !allowed.includes(name));
    if (extra !== undefined) throw new UsageError(`${flagOf(extra)} cannot be used with ${reason}`);
  };
  if (round !== undefined) {
    allowOnly(['round', 'serverSeed', 'commitment', 'json'], '--round, which takes --server-seed and --commitment');
    return verifySavedRound(round, flags, { json });
  }
  if (file === undefined) return verifyFlags(flags, { json, explain });
  allowOnly(['file', 'json', 'explain'], '--file: each row gives its own');
  return verifyFile(file, { json, explain });
}
