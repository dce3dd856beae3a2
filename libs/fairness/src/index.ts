export * from './byte-stream.js';
export * from './checkpoint.js';
export * from './commitment.js';
export * from './draws.js';
export * from './merkle-proofs.js';
export * from './merkle-tree.js';
export * from './signed-note.js';
export { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
export * from './onchain-board.js';
