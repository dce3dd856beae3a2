/** A signed tree head, as in c2sp.org/tlog-checkpoint, with one extension line that says how recent the log is. */
import type { TreeHead } from './merkle-proofs.js';
import { HASH_BYTES } from './merkle-tree.js';
import { fromBase64, type NoteKey, type NoteSigner, type SignatureCheck, toBase64 } from './signed-note.js';

export interface Checkpoint extends TreeHead {
  /** The log had every event that was acknowledged before this time, by the signer's clock. */
  readonly completeAt: string;
}

const BODY = /^([^\n]+)\n(0|[1-9]\d{0,14})\n(\S+)\ncomplete (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z)\n/;

export function signCheckpoint({ size, root, completeAt }: Checkpoint, signer: NoteSigner): string {
  return signer.sign(`${signer.key.name}\n${size}\n${toBase64(root)}\ncomplete ${completeAt}\n`);
}

/** What a note says, whoever has signed it. */
export function readCheckpoint(note: string): (Checkpoint & { origin: string }) | undefined {
  const [, origin, size, encoded = '', completeAt = ''] = BODY.exec(note) ?? [];
  const root = fromBase64(encoded);
  if (origin === undefined || root?.length !== HASH_BYTES || Number.isNaN(Date.parse(completeAt))) return undefined;
  return { origin, size: Number(size), root, completeAt };
}

/** The checkpoint, if it is of this key's log and bears its signature. */
export function openCheckpoint(note: string, key: NoteKey, check?: SignatureCheck): Checkpoint | undefined {
  const checkpoint = readCheckpoint(key.open(note, check) ?? '');
  return checkpoint?.origin === key.name ? checkpoint : undefined;
}
