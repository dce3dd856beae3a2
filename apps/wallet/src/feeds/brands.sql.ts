import { DEFAULT_BRAND } from '@croupier/contracts';

/** The brand in a player's key, or NULL for a guest. The index `accounts_by_brand` has this very expression. */
export const brandIn = (key: string) => `(CASE WHEN strpos(${key}, chr(31)) = 0 THEN '${DEFAULT_BRAND}'
  WHEN strpos(${key}, chr(31) || chr(31)) = 0 THEN split_part(${key}, chr(31), 1) END)`;

export const NO_GUEST = 'strpos(stream, chr(31) || chr(31)) = 0';

/** An array of the brand in a parameter or, if that is NULL, of each brand with an account, at one probe for each. */
export const brandsFor = (
  brand: string,
) => `(CASE WHEN ${brand}::text IS NOT NULL THEN ARRAY[${brand}::text] ELSE ARRAY(
  WITH RECURSIVE found (brand) AS (
    SELECT min(${brandIn('player_id')}) FROM wallet.accounts
    UNION ALL SELECT (SELECT min(${brandIn('player_id')}) FROM wallet.accounts WHERE ${brandIn('player_id')} > brand)
    FROM found WHERE brand IS NOT NULL
  ) SELECT brand FROM found WHERE brand IS NOT NULL
) END)`;
