import Fraction from 'fraction.js';

export const TARGET_LENGTH = 10;

/** A target as the rules take it, or undefined while the field holds something else. */
export function readTarget(text: string, least: string, most: string): Fraction | undefined {
  const target = /^\d{1,7}(\.\d{1,2})?$/.test(text) ? new Fraction(text) : undefined;
  return target?.gte(least) && target.lte(most) ? target : undefined;
}

export function targetFault(text: string, least: string, most: string): string | undefined {
  return readTarget(text, least, most) ? undefined : `The target must be from ${least} to ${most}, in steps of 0.01.`;
}
