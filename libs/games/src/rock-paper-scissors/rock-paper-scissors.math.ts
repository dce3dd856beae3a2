import Fraction from 'fraction.js';
import type { GameSettings } from '../game.js';
import { ONE_MOVE } from '../kit/ladder.js';
import { at, choose, NOTHING, ONE, paidOn, times } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { type Hand, HANDS, MAX_WINS, rockPaperScissors } from './rock-paper-scissors.js';

const throws = (count: number): { type: 'throw'; hand: Hand }[] =>
  times(count, () => ({ type: 'throw', hand: 'rock' }));

/** The prize when the first `wins` moves win and the rest tie. */
function prizeFor(moves: ReturnType<typeof throws>, wins: number, settings: GameSettings): Fraction {
  const hands = moves.map(({ hand }, i) => (i < wins ? at(HANDS, (HANDS.indexOf(hand) + 2) % 3) : hand));
  return paidOn(rockPaperScissors, { params: {}, settings, moves }, { hands });
}

export const rockPaperScissorsMath = defineMath(rockPaperScissors, {
  strategy: ONE_MOVE,
  examples: () => [{}, { moves: throws(MAX_WINS) }],
  outcomes({ moves = throws(1) }, settings) {
    const survivals = times(moves.length + 1, (wins) => ({
      chance: new Fraction(choose(moves.length, wins), 3n ** BigInt(moves.length)),
      multiplier: prizeFor(moves, wins, settings),
    }));
    return [...survivals, { chance: ONE.sub(new Fraction(2, 3).pow(moves.length)), multiplier: NOTHING }];
  },
  // Played by hand, ties are thrown again, so each win is an even chance.
  topPrize: (settings) => ({
    chance: new Fraction(1, 2 ** MAX_WINS),
    multiplier: prizeFor(throws(MAX_WINS), MAX_WINS, settings),
  }),
});
