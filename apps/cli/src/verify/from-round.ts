import { type VerifiedRound, verifyRound } from '@croupier/audit';
import { UsageError } from '@croupier/platform/errors';
import { EXIT } from '../exit.js';
import { parseJson } from '../json-lines.js';
import { inert, print } from '../terminal.js';
import { decode, readBytes } from '../text-file.js';
import { describeRound } from './describe.js';
import { flagOf, type Format, printJson, warn } from './output.js';

/** A round is read whole. The longest that can be played is a fraction of this, even pretty-printed. */
const MAX_ROUND_LENGTH = 8 * 1024 * 1024;

const STATUS: Record<VerifiedRound['verdict'], number> = {
  verified: EXIT.clean,
  partial: EXIT.clean,
  mismatch: EXIT.checkFailed,
  unchecked: EXIT.unusable,
};

export async function verifySavedRound(
  file: string,
  flags: { serverSeed?: string; commitment?: string },
  { json }: Format,
): Promise<void> {
  const round = verifyRound(await readJson(file), flags);
  if ('problem' in round) {
    const { field = '', detail } = round.problem;
    throw new UsageError(inert(field in flags ? detail.replace(field, flagOf) : `${file}: ${detail}`));
  }
  warn(round.warnings);
  await (json ? printJson(round) : print(describeRound(round)));
  process.exitCode = STATUS[round.verdict];
}

async function readJson(file: string): Promise<unknown> {
  const refuse = (why: string): never => {
    throw new UsageError(inert(`${file}: ${why}`));
  };
  let whole = '';
  for await (const text of decode(readBytes(file), (encoding) => refuse(`the file is not ${encoding} text`))) {
    whole += text;
    if (whole.length > MAX_ROUND_LENGTH) refuse('the file is longer than 8 MiB');
  }
  const parsed = parseJson(whole, file, 'file');
  return 'fault' in parsed ? refuse(parsed.fault) : parsed.value;
}
