/**
 * Best play, without dealing out any draw. For each set of up to four cards, a table counts the hands of each category
 * that contain it. The hands that contain the held cards and none of the discards then follow by inclusion and exclusion.
 */
import Fraction from 'fraction.js';
import { DECK } from '../kit/cards.js';
import { at, choose, sum, times } from '../kit/odds.js';
import { namesOf } from '../kit/paytable.js';
import { type Category, categoryOf, HAND_SIZE, PAYS } from './video-poker.hand.js';

const CATEGORIES = namesOf(PAYS);
const PRIZES = CATEGORIES.map((category) => Number(PAYS[category]));
const HOLDS = 2 ** HAND_SIZE;
const ALL = HOLDS - 1;

const SIZES = times(HOLDS, (bits) => bits.toString(2).replaceAll('0', '').length);
const CHOOSE = times(HAND_SIZE + 1, (k) => times(DECK.length + 1, (n) => Number(choose(n, k))));
/** The ways to replace the discards, by the number of cards held. */
const DRAWS = times(HAND_SIZE + 1, (held) => Number(choose(DECK.length - HAND_SIZE, HAND_SIZE - held)));

/** Calls `visit` with every set of `size` cards, in ascending order, in one array that it must not keep. */
function eachSet(size: number, visit: (cards: readonly number[]) => void, cards: number[] = [], from = 0): void {
  if (cards.length === size) return visit(cards);
  for (let card = from; card < DECK.length; card++) {
    cards.push(card);
    eachSet(size, visit, cards, card + 1);
    cards.pop();
  }
}

/** Where the counts of the chosen cards begin: their rank in the combinatorial number system. */
function rowOf(cards: readonly number[], chosen: number): number {
  let rank = 0;
  for (let place = 0, size = 0; place < cards.length; place++) {
    if (chosen & (1 << place)) rank += CHOOSE[++size]?.[cards[place] ?? 0] ?? 0;
  }
  return rank * CATEGORIES.length;
}

export class Solver {
  /** By the size of a set, and then by its row and a category. */
  readonly #counts = times(HAND_SIZE, (size) => new Uint32Array(at(CHOOSE[size], DECK.length) * CATEGORIES.length));

  constructor() {
    const fours = at(this.#counts, HAND_SIZE - 1);
    eachSet(HAND_SIZE, (hand) => {
      const category = CATEGORIES.indexOf(categoryOf(hand));
      for (let left = 0; left < HAND_SIZE; left++) add(fours, rowOf(hand, ALL ^ (1 << left)) + category, 1);
    });
    for (let size = HAND_SIZE - 1; size > 0; size--) this.#countSmallerSets(size);
  }

  /** The places to hold, as bits. `hand` is in ascending order. Of equal holds, the first in that order is taken. */
  bestHold(hand: readonly number[]): number {
    const prizes = new Float64Array(HOLDS);
    for (let bits = 0; bits < HOLDS; bits++) {
      prizes[bits] = this.#handsWith(hand, bits).reduce((total, count, i) => total + count * (PRIZES[i] ?? 0), 0);
    }
    for (let place = 1; place < HOLDS; place <<= 1) {
      for (let bits = 0; bits < HOLDS; bits++) if (!(bits & place)) add(prizes, bits, -(prizes[bits | place] ?? 0));
    }
    // Cross-multiplied, so that the comparison is of whole numbers, all well under 2^53.
    const worth = (bits: number, other: number) => at(prizes, bits) * at(DRAWS, at(SIZES, other));
    let best = 0;
    for (let bits = 1; bits < HOLDS; bits++) if (worth(bits, best) > worth(best, bits)) best = bits;
    return best;
  }

  /** The chance of ending in each category. */
  chances(): [Category, Fraction][] {
    const byHeld = times(HAND_SIZE + 1, () => new Float64Array(CATEGORIES.length));
    eachSet(HAND_SIZE, (hand) => {
      const alike = handsLike(hand);
      if (alike === 0) return;
      const hold = this.bestHold(hand);
      const totals = at(byHeld, at(SIZES, hold));
      for (let bits = hold; bits < HOLDS; bits = (bits + 1) | hold) {
        const weight = at(SIZES, bits ^ hold) % 2 === 0 ? alike : -alike;
        this.#handsWith(hand, bits).forEach((count, i) => add(totals, i, weight * count));
      }
    });
    return CATEGORIES.map((category, i) => [
      category,
      sum(byHeld.map((totals, held) => new Fraction(at(totals, i), at(DRAWS, held)))).div(
        choose(DECK.length, HAND_SIZE),
      ),
    ]);
  }

  /** By category, the hands that contain the chosen cards. */
  #handsWith(hand: readonly number[], chosen: number): Uint32Array {
    if (chosen === ALL) return new Uint32Array(CATEGORIES.length).with(CATEGORIES.indexOf(categoryOf(hand)), 1);
    const row = rowOf(hand, chosen);
    return at(this.#counts, at(SIZES, chosen)).subarray(row, row + CATEGORIES.length);
  }

  /** A hand reaches a set through each of its cards that the set lacks, so each is counted that many times over. */
  #countSmallerSets(size: number): void {
    const [larger, smaller, all] = [at(this.#counts, size), at(this.#counts, size - 1), 2 ** size - 1];
    eachSet(size, (cards) => {
      const from = rowOf(cards, all);
      for (let left = 0; left < size; left++) {
        const to = rowOf(cards, all ^ (1 << left));
        for (let i = 0; i < CATEGORIES.length; i++) add(smaller, to + i, larger[from + i] ?? 0);
      }
    });
    smaller.forEach((count, i) => (smaller[i] = count / (HAND_SIZE - size + 1)));
  }
}

function add(array: Uint32Array | Float64Array, index: number, amount: number): void {
  array[index] = (array[index] ?? 0) + amount;
}

/** Hands that differ only in the names of their suits play alike. One of them gets their number, and the others 0. */
function handsLike(hand: readonly number[]): number {
  const ranksBySuit = [0, 0, 0, 0];
  for (const card of hand) ranksBySuit[card & 3] = (ranksBySuit[card & 3] ?? 0) | (1 << (card >> 2));
  let [orders, equal] = [24, 1];
  for (let suit = 1; suit < 4; suit++) {
    const rise = (ranksBySuit[suit] ?? 0) - (ranksBySuit[suit - 1] ?? 0);
    if (rise < 0) return 0;
    equal = rise === 0 ? equal + 1 : 1;
    orders /= equal;
  }
  return orders;
}
