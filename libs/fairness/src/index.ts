export * from './byte-stream.js';
export * from './commitment.js';
export * from './draws.js';
export { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
