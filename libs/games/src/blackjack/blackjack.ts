import Fraction from 'fraction.js';
import { z } from 'zod';
import type { Game } from '../game.js';
import { type Card, CARD_READING, dealCards } from '../kit/cards.js';
import { at, NOTHING, ONE, sum } from '../kit/odds.js';
import { BEST, dealerHits, isAce, isTwoCard21, pointsOf, showdownPays, totalOf } from './blackjack.hand.js';

const PAYS = { natural: '2.5', win: '2', push: '1', insurance: '3' };
const INSURANCE = new Fraction(1, 2);

const CARDS_DEALT = 52;
/** Beyond one card a move: the first four, one more for a split, and the most that the dealer can draw. */
const SPARE_CARDS = 4 + 1 + 10;

const action = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['hit', 'stand', 'double', 'split']) }),
  z.strictObject({ type: z.literal('insurance'), take: z.boolean() }),
]);
type Move = z.infer<typeof action>;

interface Hand {
  readonly cards: readonly Card[];
  readonly doubled: boolean;
  readonly done: boolean;
}

interface Table {
  /** The first faces up, and the second stays hidden until the round is over. */
  readonly dealer: readonly Card[];
  readonly hands: readonly Hand[];
  readonly phase: 'insurance' | 'playing' | 'over';
  readonly insured: boolean;
}

export type BlackjackView = {
  dealer: readonly Card[];
  dealerTotal: number;
  hands: { cards: readonly Card[]; total: number; doubled: boolean }[];
  /** The index of the hand whose turn it is. */
  activeHand: number | null;
  insured: boolean;
};

const cardsFor = (moves: number) => Math.max(CARDS_DEALT, moves + SPARE_CARDS);
const activeIndex = ({ hands }: Table) => hands.findIndex(({ done }) => !done);
const cardsOut = ({ dealer, hands }: Table) => hands.reduce((count, { cards }) => count + cards.length, dealer.length);
const hasNatural = ({ hands }: Table) => hands.length === 1 && isTwoCard21(at(hands, 0).cards);

function handOf(cards: Card[], { doubled = false, stops = false } = {}): Hand {
  return { cards, doubled, done: doubled || stops || totalOf(cards) >= BEST };
}

/** The dealer looks for a natural before anyone plays. */
function peek(table: Table): Table {
  return { ...table, phase: isTwoCard21(table.dealer) || hasNatural(table) ? 'over' : 'playing' };
}

function play({ cards }: Hand, { type }: Move, next: (offset: number) => Card): Hand[] {
  if (type === 'split') return cards.map((card, i) => handOf([card, next(i)], { stops: isAce(card) }));
  if (type === 'stand') return [handOf([...cards], { stops: true })];
  return [handOf([...cards, next(0)], { doubled: type === 'double' })];
}

function dealerPlays(table: Table, shoe: readonly Card[]): Table {
  const needed = table.hands.some(({ cards }) => totalOf(cards) <= BEST);
  const dealer = [...table.dealer];
  while (needed && dealerHits(dealer)) dealer.push(at(shoe, cardsOut({ ...table, dealer })));
  return { ...table, dealer, phase: 'over' };
}

function value(table: Table): Fraction {
  const { dealer, hands, phase, insured } = table;
  if (phase !== 'over') return NOTHING;
  if (isTwoCard21(dealer)) {
    return (insured ? INSURANCE.mul(PAYS.insurance) : NOTHING).add(hasNatural(table) ? PAYS.push : 0);
  }
  if (hasNatural(table)) return new Fraction(PAYS.natural);
  return sum(
    hands.map(({ cards, doubled }) => new Fraction(showdownPays(totalOf(cards), totalOf(dealer)) * (doubled ? 2 : 1))),
  );
}

export const blackjack: Game<object, { cards: Card[] }, Table, Move> = {
  id: 'blackjack',
  version: 1,
  summary: 'Blackjack from an endless shoe. The dealer stands on soft 17; double on any two cards; one split.',
  settings: {},
  paytables: PAYS,
  params: z.strictObject({}),
  dealer: {
    params: z.object({}),
    reading:
      `Each number n ${CARD_READING}. They go to player, player, dealer, dealer, then to each hand ` + 'that draws.',
    floats: (_params, moves) => cardsFor(moves),
    draw: (_params, random, { moves }) => ({ cards: dealCards(random, cardsFor(moves)) }),
  },
  action,
  value,
  idle: ({ phase }) => (phase === 'insurance' ? { type: 'insurance', take: false } : { type: 'stand' }),

  start(_params, { cards }) {
    const table: Table = {
      hands: [handOf(cards.slice(0, 2))],
      dealer: cards.slice(2, 4),
      phase: 'insurance',
      insured: false,
    };
    return isAce(at(table.dealer, 0)) ? table : peek(table);
  },

  offers(table) {
    if (table.phase === 'over') return [];
    if (table.phase === 'insurance') return [true, false].map((take) => ({ type: 'insurance', take }));
    const { cards } = at(table.hands, activeIndex(table));
    const moves: Move[] = [{ type: 'hit' }, { type: 'stand' }];
    if (cards.length > 2) return moves;
    const isPair = table.hands.length === 1 && pointsOf(at(cards, 0)) === pointsOf(at(cards, 1));
    return isPair ? [...moves, { type: 'double' }, { type: 'split' }] : [...moves, { type: 'double' }];
  },

  extraStake(move) {
    if (move.type === 'insurance') return move.take ? INSURANCE : undefined;
    return move.type === 'double' || move.type === 'split' ? ONE : undefined;
  },

  act(table, move, { cards: shoe }) {
    if (move.type === 'insurance') return peek({ ...table, insured: move.take });
    const index = activeIndex(table);
    const played = play(at(table.hands, index), move, (offset) => at(shoe, cardsOut(table) + offset));
    const after = { ...table, hands: table.hands.toSpliced(index, 1, ...played) };
    return activeIndex(after) < 0 ? dealerPlays(after, shoe) : after;
  },

  view(table): BlackjackView {
    const dealer = table.phase === 'over' ? table.dealer : table.dealer.slice(0, 1);
    return {
      dealer,
      dealerTotal: totalOf(dealer),
      hands: table.hands.map(({ cards, doubled }) => ({ cards, total: totalOf(cards), doubled })),
      activeHand: table.phase === 'playing' ? activeIndex(table) : null,
      insured: table.insured,
    };
  },
};
