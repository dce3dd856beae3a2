export type { Finding, FindingCode } from './findings.js';
export * from './replay.js';
export * from './verify/bet.js';
export type { Check, Checks } from './verify/checks.js';
export type { Explanation } from './verify/explain.js';
export * from './verify/round.js';
export * from './verify/row.js';
