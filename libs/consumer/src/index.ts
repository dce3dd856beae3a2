export type { LedgerEntry, Settlement } from '@croupier/contracts';
export * from './backfill.js';
export * from './follow.js';
export * from './sift.js';
