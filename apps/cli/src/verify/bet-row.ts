import type { Claim } from '@croupier/audit';

/** One row of a bet list, whatever its format. `at` says where it is. */
export type BetRow = { at: string; claim: Record<string, unknown> } | { at: string; fault: string };

export function rowOf(at: string, read: Claim): BetRow {
  return 'problem' in read ? { at, fault: read.problem.detail } : { at, claim: read.claim };
}
