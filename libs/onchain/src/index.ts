export * from './abi.js';
export * from './game.js';
export * from './reader.js';
export * from './refusals.js';
export * from './transact.js';
