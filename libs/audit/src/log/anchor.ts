import type { Anchor } from '@croupier/contracts';
import { type Checkpoint, isOriginOfShard, NoteKey, openCheckpoint, type SignatureCheck } from '@croupier/fairness';

export type ShardHead = Checkpoint & { readonly origin: string };

/**
 * The checkpoint that an anchor holds, if it is its shard's. Its key needs no trust of its own: the anchor is a leaf, so
 * the first shard's checkpoint vouches for all of it.
 */
export function openAnchor(
  { shard, note, key }: Omit<Anchor, 'logindex'>,
  check?: SignatureCheck,
): ShardHead | undefined {
  const signer = NoteKey.parse(key);
  const checkpoint = signer && isOriginOfShard(signer.name, shard) ? openCheckpoint(note, signer, check) : undefined;
  return signer && checkpoint && { ...checkpoint, origin: signer.name };
}
