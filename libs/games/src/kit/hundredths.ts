import { z } from 'zod';

const ZERO = '0'.charCodeAt(0);
const RULE = 'must be a decimal string with at most two decimals, such as "50.50"';

/** Exact for text with at most two decimals and thirteen digits before them. */
export function toHundredths(text: string): number {
  const point = text.length - 3;
  if (text[point] !== '.') return Math.round(Number(text) * 100);
  // Params and draws have just two, and reading their digits is several times as fast.
  let hundredths = 0;
  for (let at = 0; at < text.length; at++) if (at !== point) hundredths = 10 * hundredths + text.charCodeAt(at) - ZERO;
  return hundredths;
}

export function fromHundredths(hundredths: number): string {
  return `${Math.floor(hundredths / 100)}.${String(hundredths % 100).padStart(2, '0')}`;
}

/** A multiple of 0.01, given back with exactly two decimals so that equal bets have equal params. */
export const hundredths = z
  .string(RULE)
  .regex(/^\d{1,7}(\.\d{1,2})?$/, { error: RULE, abort: true })
  .overwrite((text) => fromHundredths(toHundredths(text)));
