import Fraction from 'fraction.js';
import { type Card, EACH_RANK } from '../kit/cards.js';
import { at, merged, ONE, paidOn } from '../kit/odds.js';
import { defineMath, type Outcome } from '../math.js';
import { isAce, isTwoCard21, pointsOf } from './blackjack.hand.js';
import { blackjack, type BlackjackView } from './blackjack.js';
import { Solver } from './blackjack.solver.js';

/** Insurance pays 2 to 1 on a chance of 4 in 13, so best play never takes it. */
const DECLINE = { type: 'insurance', take: false } as const;

const solvers = new Map<number, Solver>();

function solverFor(upCard: Card): Solver {
  const solver = solvers.get(pointsOf(upCard)) ?? new Solver(upCard);
  solvers.set(pointsOf(upCard), solver);
  return solver;
}

function outcomesOfDeal(hand: Card[], upCard: Card): Outcome[] {
  const ranks = EACH_RANK.length;
  const endedAtOnce = EACH_RANK.filter((hole) => isTwoCard21(hand) || isTwoCard21([upCard, hole])).map((hole) => {
    const bet = { params: {}, settings: {}, moves: isAce(upCard) ? [DECLINE] : [] };
    const multiplier = paidOn(blackjack, bet, { cards: [...hand, upCard, hole] });
    return { chance: new Fraction(1, ranks), multiplier, stake: ONE };
  });
  const solver = solverFor(upCard);
  const played = scaled(solver.outcomesOf(solver.best(hand, true)), new Fraction(ranks - endedAtOnce.length, ranks));
  return [...endedAtOnce, ...played];
}

function scaled(outcomes: Outcome[], by: Fraction): Outcome[] {
  return outcomes.map((outcome) => ({ ...outcome, chance: outcome.chance.mul(by) }));
}

export const blackjackMath = defineMath(blackjack, {
  examples: () => [{}],
  strategy: {
    summary: 'best play',
    choose(view, offers) {
      const { dealer, hands, activeHand } = view as BlackjackView;
      if (activeHand === null) return DECLINE;
      const maySplit = offers.some(({ type }) => type === 'split');
      return { type: solverFor(at(dealer, 0)).best(at(hands, activeHand).cards, maySplit).move };
    },
  },
  outcomes() {
    // The jack, queen and king play as the ten does.
    const cards = EACH_RANK.filter((card) => !/^[JQK]/.test(card));
    const chanceOf = (card: Card) => new Fraction(pointsOf(card) === 10 ? 4 : 1, EACH_RANK.length);
    const deals = cards.flatMap((upCard) =>
      cards.flatMap((first) =>
        cards.flatMap((second) =>
          scaled(outcomesOfDeal([first, second], upCard), chanceOf(upCard).mul(chanceOf(first)).mul(chanceOf(second))),
        ),
      ),
    );
    return merged(deals);
  },
});
