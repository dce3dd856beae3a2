import type { Round } from '@croupier/contracts';
import type { Scene } from './game-ui.js';

export function sceneOf({ state, moves, draw, multiplier, capped }: Round): Scene | undefined {
  if (state === null) return undefined;
  const played = moves.filter(({ problem }) => !problem).map(({ action }) => action);
  return { state, moves: played, draw, multiplier: multiplier ?? undefined, capped };
}
