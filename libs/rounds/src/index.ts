export * from './decide.js';
export * from './round.js';
export * from './spread.js';
export * from './view.js';
