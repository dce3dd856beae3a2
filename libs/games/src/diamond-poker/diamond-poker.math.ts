import Fraction from 'fraction.js';
import { everyHand, patternOf, PATTERNS } from '../kit/gems.js';
import { at, paidOn } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { diamondPoker } from './diamond-poker.js';

export const diamondPokerMath = defineMath(diamondPoker, {
  examples: () => [{}],
  outcomes(params, settings) {
    const hands = everyHand();
    const patterns = hands.map(patternOf);
    const kinds = PATTERNS.map((pattern) => ({
      hand: at(hands, patterns.indexOf(pattern)),
      chance: new Fraction(patterns.filter((other) => other === pattern).length, hands.length),
    }));
    return kinds.flatMap((dealer) =>
      kinds.map((player) => ({
        chance: dealer.chance.mul(player.chance),
        multiplier: paidOn(diamondPoker, { params, settings }, { dealer: dealer.hand, player: player.hand }),
      })),
    );
  },
});
