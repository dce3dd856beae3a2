import { msg } from '../../language/messages.js';

/** Whom a change of the house's controls touches. */
export function reachOf(brand?: string): string {
  return brand === undefined
    ? msg('This holds for the players of every brand.')
    : msg('This holds for the players of the brand {brand}.', { brand });
}
