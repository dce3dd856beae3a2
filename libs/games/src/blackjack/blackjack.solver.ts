/**
 * Best play against one up card, given that the dealer has no natural. The shoe is endless, so a hand's future depends
 * only on its hard total and on whether it holds an ace, and the two hands of a split are independent.
 */
import Fraction from 'fraction.js';
import { type Card, EACH_RANK } from '../kit/cards.js';
import { at, merged, ONE, sum } from '../kit/odds.js';
import type { Outcome } from '../math.js';
import {
  BEST,
  dealerHits,
  hardTotalOf,
  isAce,
  isTwoCard21,
  pointsOf,
  showdownPays,
  totalOf,
} from './blackjack.hand.js';

/** A way for a hand to end. Every bust is counted as 22. */
interface Finish {
  readonly total: number;
  readonly bet: number;
  readonly chance: Fraction;
}

/** A move and all that best play after it leads to. A split has two such hands. */
interface Plan {
  readonly move: 'stand' | 'hit' | 'double' | 'split';
  readonly finishes: readonly Finish[];
  readonly gain: Fraction;
}

function standing(cards: readonly Card[], bet = 1): Finish[] {
  return [{ total: Math.min(totalOf(cards), BEST + 1), bet, chance: ONE }];
}

/** The finishes after one more card, which is equally likely to be any of `cards`. */
function afterCard(finishesWith: (card: Card) => readonly Finish[], cards = EACH_RANK): Finish[] {
  const joined = new Map<number, Finish>();
  for (const finish of cards.flatMap(finishesWith)) {
    const key = 100 * finish.bet + finish.total;
    joined.set(key, { ...finish, chance: finish.chance.div(cards.length).add(joined.get(key)?.chance ?? 0) });
  }
  return [...joined.values()];
}

function byTotal<Result>(solve: (cards: readonly Card[]) => Result): (cards: readonly Card[]) => Result {
  const known = new Map<number, Result>();
  return (cards) => {
    const key = 2 * hardTotalOf(cards) + Number(cards.some(isAce));
    const result = known.get(key) ?? solve(cards);
    known.set(key, result);
    return result;
  };
}

const dealerFinishes: (cards: readonly Card[]) => Finish[] = byTotal((cards) =>
  dealerHits(cards) ? afterCard((card) => dealerFinishes([...cards, card])) : standing(cards),
);

export class Solver {
  readonly #dealer: Finish[];
  readonly #withoutDouble: (cards: readonly Card[]) => Plan = byTotal((cards) => this.#hitOrStand(cards));
  readonly #withDouble: (cards: readonly Card[]) => Plan = byTotal((cards) => this.#orDouble(cards));

  constructor(upCard: Card) {
    const holeCards = EACH_RANK.filter((hole) => !isTwoCard21([upCard, hole]));
    this.#dealer = afterCard((hole) => dealerFinishes([upCard, hole]), holeCards);
  }

  best(cards: readonly Card[], maySplit: boolean): Plan {
    if (cards.length > 2) return this.#withoutDouble(cards);
    const [kept, whole] = [at(cards, 0), this.#withDouble(cards)];
    if (!maySplit || pointsOf(kept) !== pointsOf(at(cards, 1))) return whole;
    const finishes = afterCard((card) =>
      isAce(kept) ? standing([kept, card]) : this.#withDouble([kept, card]).finishes,
    );
    const half = this.#plan('split', finishes);
    return better(whole, { ...half, gain: half.gain.mul(2) });
  }

  outcomesOf({ move, finishes }: Plan): Outcome[] {
    const against = (dealer: Finish): Outcome[] => {
      const hand = merged(
        finishes.map(({ total, bet, chance }) => ({
          chance,
          multiplier: new Fraction(bet * showdownPays(total, dealer.total)),
          stake: new Fraction(bet),
        })),
      );
      const round = move === 'split' ? hand.flatMap((first) => hand.map((second) => both(first, second))) : hand;
      return round.map((outcome) => ({ ...outcome, chance: outcome.chance.mul(dealer.chance) }));
    };
    return merged(this.#dealer.flatMap(against));
  }

  #hitOrStand(cards: readonly Card[]): Plan {
    const stand = this.#plan('stand', standing(cards));
    if (totalOf(cards) >= BEST) return stand;
    return better(
      stand,
      this.#plan(
        'hit',
        afterCard((card) => this.#withoutDouble([...cards, card]).finishes),
      ),
    );
  }

  #orDouble(cards: readonly Card[]): Plan {
    if (totalOf(cards) >= BEST) return this.#withoutDouble(cards);
    return better(
      this.#withoutDouble(cards),
      this.#plan(
        'double',
        afterCard((card) => standing([...cards, card], 2)),
      ),
    );
  }

  #plan(move: Plan['move'], finishes: readonly Finish[]): Plan {
    const gainOn = (total: number) =>
      sum(this.#dealer.map((end) => end.chance.mul(showdownPays(total, end.total) - 1)));
    return { move, finishes, gain: sum(finishes.map(({ total, bet, chance }) => gainOn(total).mul(chance).mul(bet))) };
  }
}

function better(plan: Plan, other: Plan): Plan {
  return other.gain.gt(plan.gain) ? other : plan;
}

function both(first: Outcome, second: Outcome): Outcome {
  return {
    chance: first.chance.mul(second.chance),
    multiplier: first.multiplier.add(second.multiplier),
    stake: (first.stake ?? ONE).add(second.stake ?? ONE),
  };
}
