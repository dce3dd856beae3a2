import { type ControlOwner, type QuotedKey, spellingsOf, streamOf } from '@croupier/contracts';
import { hash } from 'node:crypto';

/** A player's key names its brand. What a brand asks of the house has no player, so its kind names the brand. */
type Kind =
  | 'round'
  | 'transfer'
  | 'free rounds'
  | 'profile'
  | `${'player' | 'operator'} control`
  | `${'control' | 'free rounds'} of ${string}`;

/** What a request is known by, whether its key was sent bare or in quotes. */
export function identify(
  kind: Kind,
  owner: ControlOwner,
  sent: string,
): { id: string; key: string; quoted: QuotedKey } {
  const { bare, quoted } = spellingsOf(sent);
  return {
    id: requestId(kind, owner, bare),
    key: bare,
    quoted: { id: requestId(kind, owner, quoted), wasSent: sent === quoted },
  };
}

/**
 * The id of a round, a transfer or a change: a version 8 UUID (RFC 9562) cut from a hash of who asked and their idempotency key.
 * Every gateway gives a retry the same id, with no state. Stored rounds depend on this, so it never changes.
 */
export function requestId(kind: Kind, owner: ControlOwner, idempotencyKey: string): string {
  const hex = hash('sha256', `${kind}\0${streamOf(owner)}\0${idempotencyKey}`);
  const variant = ((parseInt(hex.charAt(16), 16) & 0x3) | 0x8).toString(16);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
