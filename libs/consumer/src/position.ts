import { DEFAULT_BRAND } from '@croupier/contracts';

/** A player's money in one currency. Each feed counts an account's records from 1, without gaps. */
export interface Account {
  /** Without one, it is the default brand's. */
  readonly brand?: string | null;
  readonly playerId: string;
  readonly currency: string;
}

/** A record of either feed is one. Stored, it is the last record of its account that is in the books. */
export interface Position extends Account {
  readonly sequence: number;
}

/** One text for an account, to key a map or a table by. In the default brand it has no brand, as before there were any. */
export function accountKey(account: Account): string {
  const brand = otherBrandOf(account);
  return `${account.currency}${brand === undefined ? '' : `@${brand}`}:${account.playerId}`;
}

/** Undefined for the default brand. */
export function otherBrandOf({ brand }: Account): string | undefined {
  return brand && brand !== DEFAULT_BRAND ? brand : undefined;
}

/** A record's account, without its other fields. */
export function accountOf({ brand, playerId, currency }: Account): Account {
  return { ...(brand && { brand }), playerId, currency };
}

/** The accounts whose positions `sift` will need for these records. */
export function accountsOf(records: readonly Account[]): Account[] {
  return [...new Map(records.map((record) => [accountKey(record), accountOf(record)])).values()];
}

/** A database driver gives a BIGINT as text, which would pass for a gap that nothing can fill. */
export function sequenceOf({ sequence }: Position, least: number): number {
  if (Number.isSafeInteger(sequence) && sequence >= least) return sequence;
  throw new TypeError(`sequence: must be a whole number from ${least}, not the ${typeof sequence} ${String(sequence)}`);
}
