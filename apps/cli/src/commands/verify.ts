import { findSharedGame } from '@croupier/audit';
import { UsageError } from '@croupier/platform/errors';
import { readKey } from '../pins.js';
import { readSlot } from '../slot-file.js';
import { verifyFile } from '../verify/from-file.js';
import { type BetFlags, verifyFlags } from '../verify/from-flags.js';
import { type BoardFlags, verifyOnchainFile, verifyOnchainFlags } from '../verify/from-onchain.js';
import { verifySavedRound } from '../verify/from-round.js';
import { flagOf, type Format } from '../verify/output.js';
import { type SharedFlags, verifySharedFlags } from '../verify/shared.js';

export interface VerifyOptions extends BetFlags, BoardFlags, SharedFlags, Format {
  file?: string;
  round?: string;
  onchain?: string;
  slot?: string;
  key?: string;
}

const SHARED_FLAGS = ['hash', 'salt', 'lastHash', 'maxLinks'];

export async function verify(options: VerifyOptions): Promise<void> {
  const { file, round, slot, key, json, explain, ...flags } = options;
  const allowOnly = (allowed: string[], reason: string) => {
    const extra = Object.keys(options).find((name) => !allowed.includes(name));
    if (extra !== undefined) throw new UsageError(`${flagOf(extra)} cannot be used with ${reason}`);
  };
  if (options.onchain !== undefined) {
    allowOnly(['onchain', 'json'], '--onchain: the file gives all');
    return verifyOnchainFile(options.onchain, { json });
  }
  if ((options.secret ?? options.word ?? options.gameId) !== undefined) {
    allowOnly(['secret', 'word', 'gameId', 'params', 'commitment', 'json'], '--secret, --word or --game-id');
    return verifyOnchainFlags(options, { json });
  }
  if (round !== undefined) {
    allowOnly(
      ['round', 'serverSeed', 'commitment', 'key', 'json'],
      '--round, which takes --server-seed, --commitment and --key',
    );
    return verifySavedRound(round, { ...flags, key: key === undefined ? undefined : await readKey(key) }, { json });
  }
  if (key !== undefined) throw new UsageError('--key is for a receipt, which is given with --round');
  const isOfTable = (slot === undefined && findSharedGame(flags.game)) || SHARED_FLAGS.some((name) => name in options);
  if (file === undefined && isOfTable) {
    const usable = [...SHARED_FLAGS, 'game', 'params', 'rules', 'houseEdge', 'commitment', 'json', 'explain'];
    allowOnly(usable, 'a round of crash or slide, which takes --hash and --salt');
    return verifySharedFlags(flags, { json, explain });
  }
  const own = slot === undefined ? undefined : (await readSlot(slot)).game;
  const definition = own?.settings.definition;
  if (file === undefined) return verifyFlags({ game: own?.id, ...flags, definition }, { json, explain });
  allowOnly(['file', 'slot', 'json', 'explain'], '--file: each row gives its own');
  return verifyFile(file, definition, { json, explain });
}
