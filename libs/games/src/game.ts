import { BYTES_PER_FLOAT, type Draws } from '@croupier/fairness';
import type Fraction from 'fraction.js';
import type { ZodType } from 'zod';

/** Plain JSON whose shape only the game knows. */
export type GameData = Record<string, unknown>;

export type Action = GameData & { type: string };

/** The house's side of a bet. A round records these, so that it replays the same after they change. */
export interface GameSettings {
  /** Only for a game that pays by formula. One that pays by table has its edge in the table. */
  readonly houseEdge?: string;
  /** Only for a game that has editions. */
  readonly edition?: string;
  /** Only for an operator's own slot: all of it. */
  readonly definition?: GameData;
}

export interface Deal {
  readonly settings: GameSettings;
  /** The moves that the draw must last for. More moves only extend it. */
  readonly moves: number;
}

/** How bytes become a game's hidden result. A verifier needs only this part, and only the params that it names. */
export interface Dealer<Params = GameData, Draw = GameData> {
  readonly params: ZodType<Params>;
  /** How `draw` reads its numbers, in words, for a verifier to show. */
  readonly reading: string;
  /** How many floats the draw reads if none is skipped. */
  floats(params: Params, moves: number): number;
  draw(params: Params, random: Draws, deal: Deal): Draw;
  /** What a verifier should tell its user about this draw, if anything. */
  caveat?(params: Params, random: Draws, deal: Deal): string | undefined;
}

/** One released version of a game's rules. Live play, the verifier, replay and the maths all run this same object. */
export interface Game<Params = GameData, Draw = GameData, State = unknown, Move = Action> {
  readonly id: string;
  readonly version: number;
  /** The name of its rules, if other games share them. */
  readonly kind?: string;
  readonly summary: string;
  /** The defaults. */
  readonly settings: GameSettings;
  readonly editions?: readonly string[];
  readonly paytables?: GameData;
  /** For a game whose settings change its paytables. */
  paytablesUnder?(settings: GameSettings): GameData;
  /** The game's own win cap, per unit of the stake. */
  readonly cap?: Fraction;
  readonly params: ZodType<Params>;
  readonly dealer: Dealer<GameData, Draw>;
  /** The shape of a move. A game that ends as it starts has none. */
  readonly action?: ZodType<Move>;
  /** For a bet with one way to win, its multiplier. */
  onlyPrize?(params: Params, settings: GameSettings): Fraction;
  /** For a bet that is spread over a layout, the amount on each spot. They must add up to the stake. */
  spread?(params: Params): string[];
  /** The moves that play themselves, if the bet came with its moves. */
  autobet?(params: Params): Move[] | undefined;
  start(params: Params, draw: Draw, settings: GameSettings): State;
  /** Every legal move. None means that the round has ended. */
  offers(state: State): Move[];
  /** What a move costs, per unit of the opening stake, if it is not free. */
  extraStake?(move: Move): Fraction | undefined;
  /** True for a move that uses none of the draw, so that it never makes the draw longer. */
  dealsNothing?(move: Move): boolean;
  /** For a game whose every move is a fair bet of the prize so far: the variance that the move puts on `value`. */
  moveVariance?(state: State, move: Move): number;
  act(state: State, move: Move, draw: Draw): State;
  /** What the player has won so far, per unit of the opening stake. It must not depend on anything hidden. */
  value(state: State): Fraction;
  /** All that a player may see. */
  view(state: State): GameData;
  /** The next move of a player who has gone. */
  idle(state: State): Move | 'refund';
}

/** The bytes that a round starts with. One that turns out to need more asks for them. */
export function bytesNeeded({ dealer }: Game, params: GameData): number {
  return dealer.floats(params, 0) * BYTES_PER_FLOAT;
}

/** A game's settings under an operator's choices. It takes only those of a kind that it has. */
export function settingsOf({ settings }: Game, { houseEdge, edition }: GameSettings): GameSettings {
  if (settings.houseEdge !== undefined && houseEdge !== undefined) return { ...settings, houseEdge };
  return settings.edition !== undefined && edition !== undefined ? { ...settings, edition } : settings;
}

/** Why a game cannot be played in this edition, if it cannot. */
export function editionFault({ id, editions }: Game, edition: string | undefined): string | undefined {
  if (edition === undefined || editions?.includes(edition)) return undefined;
  return editions ? `must be ${editions.join(' or ')}` : `${id} has no editions`;
}
