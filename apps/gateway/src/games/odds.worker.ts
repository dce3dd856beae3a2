/** Solving blackjack and video poker takes seconds, which must not hold up bets. */
import { parentPort, workerData } from 'node:worker_threads';
import { oddsOf, type Offer } from './odds.js';

parentPort?.postMessage(Object.fromEntries((workerData as Offer[]).map((offer) => [offer.game, oddsOf(offer)])));
