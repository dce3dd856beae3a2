import type { WalletProtocol, WalletSettings } from '@croupier/contracts';
import { hub88 } from './hub88.js';
import type { Protocol } from './protocol.js';
import { softswiss } from './softswiss.js';

export const PROTOCOLS: Readonly<Record<WalletProtocol, Protocol>> = { softswiss, hub88 };

/** How many decimals of a currency the wallet can be sent. */
export function walletDecimals({ protocol, decimals }: WalletSettings, currency: string): number {
  const own = typeof decimals === 'object' ? decimals[currency] : decimals;
  return Math.min(own ?? Infinity, PROTOCOLS[protocol].decimals);
}
