/** A bet's, a move's and a round's types, which follow from the game's id. Any other id, such as an own slot's, gets the general ones. */
import type { GameAction, GameData, Round, Step } from '@croupier/contracts';
import type { GameTypes } from './game-types.js';

export type BuiltInGame = keyof GameTypes;

/** With `GameTypes[Game][Name]`, TypeScript would intersect every game's moves, and give up. */
type Part<Game, Name extends keyof GameTypes[BuiltInGame], General> = Game extends BuiltInGame
  ? GameTypes[Game] extends Record<Name, infer Found>
    ? Found
    : never
  : General;

/** As a bet gives them. A round's have their defaults filled in. */
export type ParamsOf<Game extends string> = Part<Game, 'options', GameData>;
export type StateOf<Game extends string> = Part<Game, 'state', GameData>;
export type DrawOf<Game extends string> = Part<Game, 'draw', GameData>;
export type MoveOf<Game extends string> = Part<Game, 'move', GameAction>;

export interface RoundOf<Game extends string> extends Omit<
  Round,
  'game' | 'params' | 'state' | 'draw' | 'moves' | 'actions'
> {
  game: Game;
  params: Part<Game, 'params', GameData>;
  state: StateOf<Game> | null;
  /** Only once the round has ended. */
  draw?: DrawOf<Game>;
  moves: (Omit<Step, 'action'> & { action: MoveOf<Game> })[];
  /** Every legal next move, ready to send. */
  actions: (MoveOf<Game> & { step: number })[];
}

export type NewBet<Game extends string = string> = {
  game: Game;
  amount: string;
  currency: string;
  /** The `terms` of the listing that the player saw. If they have changed since, the bet throws `terms_changed`. */
  terms?: string;
  /** Spends one round of this grant. The amount and the currency must be the grant's. */
  freeRoundsId?: string;
} & ParamsField<ParamsOf<Game>>;

/** It may be left out if the game needs none. */
type ParamsField<Params> = Record<string, never> extends Params ? { params?: Params } : { params: Params };

/** Gives a round from a history the types of its game. */
export function isRoundOf<Game extends string, Given extends { game: string }>(
  round: Given,
  game: Game,
): round is Given & RoundOf<Game> {
  return round.game === game;
}
