export { checkWallet, type WalletReport } from './check/check-wallet.js';
export { openLink } from './http-link.js';
export type * from './link.js';
export { walletDecimals } from './protocols.js';
export { isSignedByOperator } from './signatures.js';
export { WalletLinks } from './wallet-links.js';
