import Fraction from 'fraction.js';
import { z } from 'zod';
import type { Game } from '../game.js';
import { type Card, CARD_READING, DECK, indexOf } from '../kit/cards.js';
import { at, NOTHING, times, upTo } from '../kit/odds.js';
import { type Category, categoryOf, HAND_SIZE, PAYS } from './video-poker.hand.js';

const hold = z
  .array(z.int().min(0).lt(HAND_SIZE))
  .max(HAND_SIZE)
  .refine((places) => new Set(places).size === places.length, 'must all be different')
  .overwrite((places) => places.toSorted((a, b) => a - b));

const action = z.strictObject({ type: z.literal('draw'), hold });
type Move = z.infer<typeof action>;

export type VideoPokerView = { hand: readonly Card[]; category: Category; held: readonly number[] | null };

/** The move that holds the places whose bits are set. */
export function holding(bits: number): Move {
  return { type: 'draw', hold: upTo(HAND_SIZE).filter((place) => bits & (1 << place)) };
}

function show(hand: Card[], held: number[] | null): VideoPokerView {
  return { hand, category: categoryOf(hand.map(indexOf)), held };
}

export const videoPoker: Game<object, { deck: Card[] }, VideoPokerView, Move> = {
  id: 'video-poker',
  version: 1,
  summary: 'Jacks or better. Hold any of five cards, and the rest are replaced once.',
  settings: {},
  paytables: PAYS,
  params: z.strictObject({}),
  dealer: {
    params: z.object({}),
    reading: `Each item taken, n, ${CARD_READING}. The first five are the hand.`,
    floats: () => DECK.length,
    draw: (_params, random) => ({ deck: random.take(DECK.length, DECK.length).map((index) => at(DECK, index)) }),
  },
  action,
  start: (_params, { deck }) => show(deck.slice(0, HAND_SIZE), null),
  offers: ({ held }) => (held ? [] : times(2 ** HAND_SIZE, holding)),
  value: ({ held, category }) => (held ? new Fraction(PAYS[category]) : NOTHING),
  view: (state) => state,
  idle: () => holding(2 ** HAND_SIZE - 1),

  act({ hand }, move, { deck }) {
    let next = HAND_SIZE;
    return show(
      hand.map((card, place) => (move.hold.includes(place) ? card : at(deck, next++))),
      move.hold,
    );
  },
};
