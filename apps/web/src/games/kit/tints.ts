import Fraction from 'fraction.js';

const TINTS = [
  ['50', '#ff6f86'],
  ['10', '#c58cff'],
  ['3', '#ffa14d'],
  ['1.8', '#f5d451'],
  ['1', '#45e0a0'],
  ['0.01', '#6cb8ff'],
] as const;

/** A prize's colour: hotter as it grows. Dark text can be read on each. */
export function tintOf(multiplier: string): string {
  return TINTS.find(([least]) => new Fraction(multiplier).gte(least))?.[1] ?? '#8496ab';
}
