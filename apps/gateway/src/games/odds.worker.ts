/** Solving blackjack and video poker takes seconds, which must not hold up bets. */
import type { GameOdds } from '@croupier/contracts';
import { currentMaths, decimal, display, extremesOf, type GameSettings } from '@croupier/games';
import { parentPort, workerData } from 'node:worker_threads';

const settingsByGame = workerData as Record<string, GameSettings>;

const odds = [...currentMaths].map(([id, math]): [string, GameOdds] => {
  const { lowest, highest, topPrize: top } = extremesOf(math, settingsByGame[id] ?? math.game.settings);
  const topPrize = top && { multiplier: display(top.multiplier), oneIn: display(top.chance.inverse()) };
  return [id, { return: { min: decimal(lowest), max: decimal(highest) }, topPrize }];
});
parentPort?.postMessage(Object.fromEntries(odds));
