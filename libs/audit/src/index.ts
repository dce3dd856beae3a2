export { type BiasResult, pooledFindings } from './bias/tests.js';
export { type Finding, UnusableLogError } from './findings.js';
export type { HouseReport } from './house/notes.js';
export type { Results, Reveal, VoidRound } from './results.js';
export {
  type Evidence,
  MAX_EVIDENCE_MIB,
  MAX_FOUND,
  MAX_LISTED,
  MAX_RECEIPTS,
  MAX_RECORDED,
  type Sent,
} from './evidence/evidence.js';
export { exchangeOf, promisesIn } from './evidence/exchanges.js';
export type { Unplayed } from './evidence/own-play.js';
export * from './evidence/verify-evidence.js';
export { signedBetDifferences } from './round/signatures.js';
export * from './replay.js';
export * from './returns.js';
export * from './replayer-pool.js';
export * from './replayer.js';
export type { Witnessed } from './log/witness-check.js';
export * from './spill.js';
export type { TableOutages } from './table/outages.js';
export { saltFault } from './table/salt.js';
export type { ChainReport, SaltProof, TablesReport } from './table/tables-report.js';
export { addGame, addTotals, noTotals, readTotals, type Totals } from './totals.js';
export * from './verify/bet.js';
export type { Check } from './verify/checks.js';
export { Commitment, findGame, plainName } from './verify/claim.js';
export type { Explanation } from './verify/explain.js';
export * from './verify/onchain.js';
export { ONCHAIN_ENDINGS, ONCHAIN_STATUSES, type OnchainRecord } from './verify/onchain-record.js';
export { paramsOf } from './verify/params.js';
export * from './verify/round.js';
export * from './verify/shared.js';
/** @public The package exports it. */
export type { FindingCode } from './findings.js';
/** @public The package exports it. */
export type { Checks } from './verify/checks.js';
