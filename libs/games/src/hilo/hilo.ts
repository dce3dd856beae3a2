import Fraction from 'fraction.js';
import { z } from 'zod';
import { type Card, CARD_READING, dealCards, DECK, EACH_RANK, rankOf } from '../kit/cards.js';
import { display } from '../kit/display.js';
import { type Climb, fairly, ladder } from '../kit/ladder.js';
import { at, ONE } from '../kit/odds.js';
import { namesOf, oneOf } from '../kit/paytable.js';

const CARDS_DEALT = 52;
const MAX_SKIPS = 52;

/** Whether each guess wins, by how many ranks the new card is above the old. */
export const GUESSES = {
  higher: (rise: number) => rise > 0,
  higherOrEqual: (rise: number) => rise >= 0,
  equal: (rise: number) => rise === 0,
  lowerOrEqual: (rise: number) => rise <= 0,
  lower: (rise: number) => rise < 0,
};

type Guess = keyof typeof GUESSES;
type Params = { startCard: Card };
type Move = { type: 'guess'; guess: Guess } | { type: 'skip' };

const cardsFor = (moves: number) => Math.max(CARDS_DEALT, moves);
const showing = ({ startCard }: Params, { seen }: Climb<Move, Card>) => seen.at(-1) ?? startCard;
const skipsLeft = (moves: readonly Move[]) => MAX_SKIPS - moves.filter(({ type }) => type === 'skip').length;
const wins = (guess: Guess, card: Card, next: Card) => GUESSES[guess](rankOf(next) - rankOf(card));

function chanceOf(guess: Guess, card: Card): Fraction {
  return new Fraction(EACH_RANK.filter((next) => wins(guess, card, next)).length, EACH_RANK.length);
}

function factorOf(move: Move, card: Card, next: Card): Fraction {
  return move.type === 'skip' ? ONE : fairly(wins(move.guess, card, next), chanceOf(move.guess, card));
}

/** Those that can both win and lose. */
export function guessesOn(card: Card): Guess[] {
  return namesOf(GUESSES).filter((guess) => chanceOf(guess, card).d !== 1n);
}

export const hilo = ladder<Params, { cards: Card[] }, Move, Card>({
  id: 'hilo',
  version: 1,
  summary:
    'Guess how the next card compares with the last, with the ace low. The less likely the guess, the more it pays.',
  settings: { houseEdge: '0.01' },
  params: z.strictObject({ startCard: z.enum(DECK, 'must be a card such as "10H" or "AS"') }),
  dealer: {
    params: z.object({}),
    reading: `Each number n ${CARD_READING}.`,
    floats: (_params, moves) => cardsFor(moves),
    draw: (_params, random, { moves }) => ({ cards: dealCards(random, cardsFor(moves)) }),
  },
  actions: [
    z.strictObject({ type: z.literal('guess'), guess: oneOf(GUESSES) }),
    z.strictObject({ type: z.literal('skip') }),
  ],
  choices(params, climb) {
    const guesses = guessesOn(showing(params, climb)).map((guess): Move => ({ type: 'guess', guess }));
    return skipsLeft(climb.moves) > 0 ? [...guesses, { type: 'skip' }] : guesses;
  },
  resolve(params, climb, move, { cards }) {
    const seen = at(cards, climb.moves.length);
    return { seen, factor: factorOf(move, showing(params, climb), seen) };
  },
  factors: (params, climb, move) => EACH_RANK.map((next) => factorOf(move, showing(params, climb), next)),
  view(params, climb) {
    const card = showing(params, climb);
    const chances = Object.fromEntries(guessesOn(card).map((guess) => [guess, display(chanceOf(guess, card))]));
    return { card, cards: climb.seen, skipsLeft: skipsLeft(climb.moves), chances };
  },
});
