export { openLink } from './http-link.js';
export type * from './link.js';
export { WalletLinks } from './wallet-links.js';
