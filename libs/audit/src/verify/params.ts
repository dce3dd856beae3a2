import { type GameData, invalidRequest, type Problem } from '@croupier/contracts';
import type { Game } from '@croupier/games';
import { z } from 'zod';

export interface SortedParams {
  /** Those that the draw depends on. */
  readonly draw: GameData;
  /** The whole bet, if they make one. */
  readonly bet?: GameData;
  /** What a bet that was given in part still lacks. */
  readonly missing: readonly string[];
}

function shapeOf(schema: z.ZodType): Record<string, z.ZodType> {
  return schema instanceof z.ZodObject ? schema.shape : {};
}

/** The schema of each param that the verifier takes for a game. */
export function paramsOf(game: Game): Map<string, z.ZodType> {
  return new Map(Object.entries({ ...shapeOf(game.dealer.params), ...shapeOf(game.params) }));
}

/** The draw needs only its own params. The others may be left out, but one that is given must be right. */
export function sortParams(game: Game, given: GameData): SortedParams | { problem: Problem } {
  const draw = game.dealer.params.safeParse(given);
  if (draw.error) return { problem: invalidRequest(draw.error, ['params']) };

  // A param that only the dealer knows, such as limbo's formula, is for verifiers and is no part of a bet.
  const ofBet = Object.entries(given).filter(
    ([name]) => name in shapeOf(game.params) || !Object.hasOwn(draw.data, name),
  );
  const bet = game.params.safeParse(Object.fromEntries(ofBet));
  if (bet.success) return { draw: draw.data, bet: bet.data, missing: [] };

  const wrong = bet.error.issues.filter(({ path: [name] }) => name === undefined || Object.hasOwn(given, name));
  if (wrong.length > 0) return { problem: invalidRequest(new z.ZodError(wrong), ['params']) };
  const begun = ofBet.some(([name]) => !Object.hasOwn(draw.data, name));
  return { draw: draw.data, missing: begun ? bet.error.issues.map(({ path }) => path.join('.')) : [] };
}
