import type { Draws } from '@croupier/fairness';
import { at, times } from './odds.js';

export const GEMS = ['green', 'purple', 'yellow', 'red', 'cyan', 'orange', 'blue'] as const;
export const GEM_READING = `Each number picks a gem, from 0: ${GEMS.join(', ')}`;
export const HAND_SIZE = 5;

/** From the worst to the best. */
export const PATTERNS = [
  'nothing',
  'pair',
  'twoPair',
  'threeOfAKind',
  'fullHouse',
  'fourOfAKind',
  'fiveOfAKind',
] as const;
export type Pattern = (typeof PATTERNS)[number];

export function dealGems(random: Draws): string[] {
  return times(HAND_SIZE, () => at(GEMS, random.below(GEMS.length)));
}

export function patternOf(hand: readonly string[]): Pattern {
  const [most, next] = GEMS.map((gem) => hand.filter((held) => held === gem).length).sort((a, b) => b - a);
  if (most === 5) return 'fiveOfAKind';
  if (most === 4) return 'fourOfAKind';
  if (most === 3) return next === 2 ? 'fullHouse' : 'threeOfAKind';
  if (most === 2) return next === 2 ? 'twoPair' : 'pair';
  return 'nothing';
}

export function everyHand(): string[][] {
  const gemAt = (hand: number, place: number) => at(GEMS, Math.floor(hand / GEMS.length ** place) % GEMS.length);
  return times(GEMS.length ** HAND_SIZE, (hand) => times(HAND_SIZE, (place) => gemAt(hand, place)));
}
