import type { GameAction, GameData, Terms } from '@croupier/contracts';
import { display, type Game } from '@croupier/games';
import { dequal } from 'dequal';
import type { House, Scene } from '../games/game-ui.js';

export function houseOf(game: Game, settings: Terms['settings']): House {
  return { settings, paytables: game.paytablesUnder?.(settings) ?? game.paytables ?? null };
}

/** Plays the moves on a draw by the released rules, as far as they are legal. The bet may be given only in part. */
export function replayScene(
  game: Game,
  bet: Pick<Terms, 'params' | 'settings'>,
  draw: GameData,
  moves: GameAction[],
): Scene {
  const params = game.params.safeParse(bet.params).data;
  if (!params) return { state: {}, moves: [], draw };
  let state = game.start(params, draw, bet.settings);
  const played: GameAction[] = [];
  for (const move of moves) {
    if (!game.offers(state).some((offer) => dequal(offer, move))) break;
    state = game.act(state, move, draw);
    played.push(move);
  }
  const multiplier = game.offers(state).length === 0 ? display(game.value(state)) : undefined;
  return { state: game.view(state), moves: played, draw, multiplier };
}
