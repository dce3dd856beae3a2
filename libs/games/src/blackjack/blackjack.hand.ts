import { type Card, rankOf } from '../kit/cards.js';

export const BEST = 21;
const DEALER_STANDS_ON = 17;

/** An ace is 1 here. */
export function pointsOf(card: Card): number {
  return Math.min(rankOf(card), 10);
}

export function isAce(card: Card): boolean {
  return pointsOf(card) === 1;
}

export function hardTotalOf(cards: readonly Card[]): number {
  return cards.reduce((total, card) => total + pointsOf(card), 0);
}

/** One ace counts 11 if it can. */
export function totalOf(cards: readonly Card[]): number {
  const hard = hardTotalOf(cards);
  return cards.some(isAce) && hard + 10 <= BEST ? hard + 10 : hard;
}

export function isTwoCard21(cards: readonly Card[]): boolean {
  return cards.length === 2 && totalOf(cards) === BEST;
}

/** The dealer stands on a soft 17 too. */
export function dealerHits(cards: readonly Card[]): boolean {
  return totalOf(cards) < DEALER_STANDS_ON;
}

/** What a hand returns for each unit on it, when neither side has a natural. */
export function showdownPays(total: number, dealerTotal: number): 0 | 1 | 2 {
  if (total > BEST) return 0;
  return dealerTotal > BEST || total > dealerTotal ? 2 : total === dealerTotal ? 1 : 0;
}
