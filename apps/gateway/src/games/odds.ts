import type { GameOdds, Terms } from '@croupier/contracts';
import { decimal, display, extremesOf, mathOf } from '@croupier/games';

export type Offer = Pick<Terms, 'game' | 'rules' | 'settings'>;

export function oddsOf(offer: Offer): GameOdds {
  const math = mathOf(offer);
  if (!math) throw new Error(`${offer.game} is offered, but has no maths`);
  const { lowest, highest, topPrize: top } = extremesOf(math, offer.settings);
  const topPrize = top && { multiplier: display(top.multiplier), oneIn: display(top.chance.inverse()) };
  return { return: { min: decimal(lowest), max: decimal(highest) }, topPrize };
}
