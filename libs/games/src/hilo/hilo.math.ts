import { EACH_RANK } from '../kit/cards.js';
import { ONE_MOVE } from '../kit/ladder.js';
import { at, equallyLikely, paidOn } from '../kit/odds.js';
import { defineMath } from '../math.js';
import { guessesOn, hilo } from './hilo.js';

export const hiloMath = defineMath(hilo, {
  strategy: { ...ONE_MOVE, summary: 'the first guess on offer; then cash out' },
  examples: () => ['7D', ...EACH_RANK].map((startCard) => ({ startCard })),
  outcomes(params, settings) {
    const moves = [{ type: 'guess' as const, guess: at(guessesOn(params.startCard), 0) }];
    return equallyLikely(EACH_RANK.map((card) => paidOn(hilo, { params, settings, moves }, { cards: [card] })));
  },
  topPrize: () => null,
});
