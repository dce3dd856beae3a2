import { createHash } from 'node:crypto';

/**
 * The id of a round, a transfer or a change: a version 8 UUID (RFC 9562) cut from a hash of who asked and their idempotency key.
 * Every gateway gives a retry the same id, with no state. Stored rounds depend on this, so it never changes.
 */
export function requestId(
  kind: 'round' | 'transfer' | `${'player' | 'operator'} control`,
  playerId: string,
  idempotencyKey: string,
): string {
  const bytes = createHash('sha256').update(`${kind}\0${playerId}\0${idempotencyKey}`).digest();
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x80, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  const hex = bytes.toString('hex', 0, 16);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}
