export * from './compile.js';
export * from './deploy.js';
export * from './house/house.js';
export { PATIENCE_SECONDS } from './house/sender.js';
export { FINALITY_BLOCKS } from './local/anvil.js';
export * from './local/local-chain.js';
export * from './local/local-table.js';
