import type { Round } from '@croupier/contracts';

/** `start` is a bet that the house took from this page. `end` is a result that the player has been shown. */
type Moment = 'start' | 'end';

const listeners: Record<Moment, ((round: Round) => void)[]> = { start: [], end: [] };
const told: Record<Moment, Set<string>> = { start: new Set(), end: new Set() };

export function onRound(moment: Moment, listener: (round: Round) => void): void {
  listeners[moment].push(listener);
}

/** Once for each round, though an answer and a table's feed may both bring it. */
export function announce(moment: Moment, round: Round): void {
  if (told[moment].has(round.id)) return;
  told[moment].add(round.id);
  for (const listener of listeners[moment]) listener(round);
}
