import { z } from 'zod';

const RULE = 'must be a decimal string with at most two decimals, such as "50.50"';

/** Exact for text with at most two decimals and thirteen digits before them. */
export function toHundredths(text: string): number {
  return Math.round(Number(text) * 100);
}

export function fromHundredths(hundredths: number): string {
  return `${Math.floor(hundredths / 100)}.${String(hundredths % 100).padStart(2, '0')}`;
}

/** A multiple of 0.01, given back with exactly two decimals so that equal bets have equal params. */
export const hundredths = z
  .string(RULE)
  .regex(/^\d{1,7}(\.\d{1,2})?$/, { error: RULE, abort: true })
  .overwrite((text) => fromHundredths(toHundredths(text)));
