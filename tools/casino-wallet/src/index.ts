export { CasinoWallet } from './casino-wallet.js';
export { forkCasinoWallet } from './fork.js';
export type { CasinoOptions } from './casino-wallet.js';
export type { ForkedCasinoWallet } from './fork.js';
