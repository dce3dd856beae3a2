import type { Draws } from '@croupier/fairness';
import { at, times } from './odds.js';

const RANKS = '2 3 4 5 6 7 8 9 10 J Q K A'.split(' ');
const SUITS = ['D', 'H', 'S', 'C'];

/** Such as "10H". */
export type Card = string;

/** Card i has the rank i div 4 and the suit i mod 4. */
export const DECK: readonly Card[] = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));

export const CARD_READING = 'is a card: rank n div 4 of 2 to 10, J, Q, K, A, and suit n mod 4 of D, H, S, C';

/** One card of each rank, from the two to the ace. */
export const EACH_RANK: readonly Card[] = RANKS.map((rank) => `${rank}D`);

const INDEXES = new Map(DECK.map((card, index) => [card, index]));

export function indexOf(card: Card): number {
  const index = INDEXES.get(card);
  if (index === undefined) throw new RangeError(`${card} is not a card`);
  return index;
}

/** 1 for an ace, up to 13 for a king. */
export function rankOf(card: Card): number {
  return (((indexOf(card) >> 2) + 1) % RANKS.length) + 1;
}

/** With replacement, as from an endless shoe. */
export function dealCards(random: Draws, count: number): Card[] {
  return times(count, () => at(DECK, random.below(DECK.length)));
}
