/** The books count in 10^-18, whatever the wallet keeps. This shares no code with Croupier, whose faults it must show. */
export const PLACES = 18;

export const stepOf = (decimals: number) => 10n ** BigInt(PLACES - decimals);

export function parse(text: string): bigint {
  const [whole = '', part = ''] = text.split('.');
  return BigInt(whole + part.padEnd(PLACES, '0'));
}

export function show(amount: bigint, decimals: number): string {
  if (amount < 0n) return `-${show(-amount, decimals)}`;
  const digits = amount.toString().padStart(PLACES + 1, '0');
  const whole = digits.slice(0, -PLACES);
  return decimals === 0 ? whole : `${whole}.${digits.slice(-PLACES).slice(0, decimals)}`;
}
