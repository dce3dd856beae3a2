/** The order of a report by player, and its cursor. */
import { brandOf, DEFAULT_BRAND, invalidField, PlayerKey, playerKey, playerWithKey } from '@croupier/contracts';

const BRAND_AT_END = /\/@([a-z][a-z0-9-]{0,39})$/;

/** By brand, and then by the id's bytes, as the wallet's index has them. */
export function comparePlayers(one: string, other: string): number {
  const bytesOf = (key: string) => Buffer.from(`${brandOf(key)} ${key}`);
  return Buffer.compare(bytesOf(one), bytesOf(other));
}

/** In the default brand it is the player's id, unless that could be taken for another brand's cursor. */
export function cursorAtPlayer(key: string): string {
  const { brand, playerId } = playerWithKey(key);
  return brand === DEFAULT_BRAND && !BRAND_AT_END.test(playerId) ? playerId : `${playerId}/@${brand}`;
}

export function playerAtCursor(cursor: string): string {
  const [, brand = DEFAULT_BRAND] = BRAND_AT_END.exec(cursor) ?? [];
  const key = playerKey({ brand, playerId: cursor.replace(BRAND_AT_END, '') });
  if (!PlayerKey.safeParse(key).success) throw invalidField('after', 'must be the "next" of an earlier page');
  return key;
}
