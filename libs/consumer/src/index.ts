export * from './backfill.js';
export * from './follow.js';
export * from './sift.js';
