import { WalletReference } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import type { Outcome } from './link.js';
import type { Question, Reading } from './protocol.js';

/** A player who is waiting can be told no. What the wallet is owed stays owed. */
export const isAwaited = ({ kind }: Pick<Question, 'kind'>) => kind === 'debit' || kind === 'balance';

/** Of a call that never left. */
export function unsent(question: Pick<Question, 'kind'>, cause: string): Outcome {
  if (!isAwaited(question)) return { outcome: 'unknown', cause };
  const detail = `the brand's wallet is unavailable: ${cause}`;
  return { outcome: 'refused', problem: { code: 'wallet_unavailable', detail } };
}

/** Rounds down. */
export function withDecimals(amount: string, decimals: number): string {
  const shift = decimals - decimalsOf(amount);
  const scale = 10n ** BigInt(Math.abs(shift));
  return formatAmount(shift < 0 ? unitsOf(amount) / scale : unitsOf(amount) * scale, decimals);
}

export function outcomeOf(reading: Reading, decimals: number): Outcome {
  if (reading.outcome === 'unknown') return reading;
  if (reading.outcome === 'refused') {
    const detail = `the brand's wallet said no: ${reading.cause}`;
    return { outcome: 'refused', problem: { code: reading.code, detail } };
  }
  const { id, balance } = reading;
  const walletId = id ? WalletReference.safeParse(id).data : undefined;
  return {
    outcome: 'confirmed',
    ...(walletId && { walletId }),
    ...(balance && { walletBalance: withDecimals(balance.startsWith('-') ? '0' : balance, decimals) }),
  };
}
