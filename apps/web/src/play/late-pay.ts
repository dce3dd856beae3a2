/** A casino's own wallet may get a win after the round's answer, and it gets free rounds' total only after the last. */
import { unitsOf } from '@croupier/money';
import { onRound } from '../session/round-news.js';
import { lookAgain } from '../session/session.js';
import { purse } from '../session/till.js';

const LOOKS_AFTER_MS = [1_000, 4_000, 15_000, 60_000];

let timers: number[] = [];

onRound('end', ({ currency, payout, freeRoundsId }) => {
  if (freeRoundsId === undefined && unitsOf(payout ?? '0') === 0n) return;
  const before = purse.peek().balance(currency);
  // The payout is released just after the news of it.
  queueMicrotask(() => {
    if (purse.peek().balance(currency) !== before) return;
    for (const timer of timers) clearTimeout(timer);
    timers = LOOKS_AFTER_MS.map((ms) => window.setTimeout(lookAgain, ms));
  });
});
