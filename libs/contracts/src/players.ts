import { z } from 'zod';
import { BrandId, PlayerId } from './fields.js';

/**
 * The same id in two brands is two players, so streams, messages and the log know a player by a key. In the default brand
 * that is the id. In another it is the brand, U+001F and the id, which no id can be, since none has a control character.
 * A guest, who has only play money, has the separator twice.
 */

export const DEFAULT_BRAND = 'default';

export const KEY_SEPARATOR = '\x1f';

export const MAX_KEY_LENGTH = 170;

export interface Player {
  readonly brand: string;
  readonly playerId: string;
}

export function playerKey({ brand, playerId }: Player): string {
  return brand === DEFAULT_BRAND ? playerId : brand + KEY_SEPARATOR + playerId;
}

export function guestKey({ brand, playerId }: Player): string {
  return brand + KEY_SEPARATOR + KEY_SEPARATOR + playerId;
}

export function playerWithKey(key: string): Player {
  return { brand: brandOf(key), playerId: key.slice(key.lastIndexOf(KEY_SEPARATOR) + 1) };
}

export function brandOf(key: string): string {
  const end = key.indexOf(KEY_SEPARATOR);
  return end < 0 ? DEFAULT_BRAND : key.slice(0, end);
}

export const isGuest = (key: string) => key.includes(KEY_SEPARATOR + KEY_SEPARATOR);

function isKey(key: string): boolean {
  if (!key.includes(KEY_SEPARATOR)) return PlayerId.safeParse(key).success;
  const player = playerWithKey(key);
  const isCanonical = key === playerKey(player) || key === guestKey(player);
  return isCanonical && BrandId.safeParse(player.brand).success && PlayerId.safeParse(player.playerId).success;
}

const PLAIN = /^[\w@-][\w@.:-]{0,127}$/;

/** Every message is checked with it, so the usual id takes one test. */
export const PlayerKey = z
  .string()
  .min(1)
  .max(MAX_KEY_LENGTH)
  .refine((key) => PLAIN.test(key) || isKey(key), "must be a player's id, after a brand and U+001F if it has one");
