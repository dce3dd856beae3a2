/** Solving blackjack and video poker takes seconds, which must not hold up bets. */
import type { GameOdds, Terms } from '@croupier/contracts';
import { decimal, display, extremesOf, mathOf } from '@croupier/games';
import { parentPort, workerData } from 'node:worker_threads';

const offered = workerData as Pick<Terms, 'game' | 'rules' | 'settings'>[];

const odds = offered.map((terms): [string, GameOdds] => {
  const math = mathOf(terms);
  if (!math) throw new Error(`${terms.game} is offered, but has no maths`);
  const { lowest, highest, topPrize: top } = extremesOf(math, terms.settings);
  const topPrize = top && { multiplier: display(top.multiplier), oneIn: display(top.chance.inverse()) };
  return [terms.game, { return: { min: decimal(lowest), max: decimal(highest) }, topPrize }];
});
parentPort?.postMessage(Object.fromEntries(odds));
