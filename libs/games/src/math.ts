import Fraction from 'fraction.js';
import type { Action, Game, GameData, GameSettings } from './game.js';
import { NOTHING, ONE, sum } from './kit/odds.js';

/** One way that a round can end. Both amounts are per unit of the opening stake. */
export interface Outcome {
  readonly chance: Fraction;
  readonly multiplier: Fraction;
  /** All that was staked, if it is more than 1. */
  readonly stake?: Fraction;
}

/** A game's exact odds, for a perfectly even source of chance and before the win cap. */
export interface GameMath<Params = GameData> {
  readonly game: Game;
  /** Params as a caller would send them. The first is the default; together they reach the extremes of the game. */
  examples(): GameData[];
  figures(params: Params, settings: GameSettings): Figures;
  /** Every ending, paid by the game's own rules, for a player who follows `strategy`. A slot has too many to list. */
  outcomes?(params: Params, settings: GameSettings): Outcome[];
  readonly strategy?: Strategy;
  /** For a game whose top prize no example reaches; null if only the win cap bounds it. */
  topPrize?(settings: GameSettings): Outcome | null;
}

/** Checks a game's maths against its params, and then forgets their type, as the registry must. */
export function defineMath<Params, Draw extends GameData, State, Move extends Action>(
  game: Game<Params, Draw, State, Move>,
  math: Omit<GameMath<Params>, 'game' | 'figures'> & Required<Pick<GameMath<Params>, 'outcomes'>>,
): GameMath {
  const figures = (params: Params, settings: GameSettings) => figuresOf(math.outcomes(params, settings));
  return { ...math, game, figures } as GameMath;
}

export interface Strategy {
  readonly summary: string;
  /** It is given only what a player sees. */
  choose(view: GameData, offers: Action[]): Action | undefined;
}

export interface Figures {
  /** The return: 1 less the mean loss for each unit of the opening stake. */
  readonly rtp: Fraction;
  /** The chance of any payout, if it can be worked out. */
  readonly hitRate: Fraction | undefined;
  /** Of a round's gain or loss. */
  readonly variance: Fraction;
  readonly topPrize: Outcome;
}

export function figuresOf(outcomes: readonly Outcome[]): Figures {
  const possible = outcomes.filter(({ chance }) => chance.gt(0));
  const mean = (of: (outcome: Outcome) => Fraction) => sum(possible.map((outcome) => outcome.chance.mul(of(outcome))));
  const chanceThat = (holds: (outcome: Outcome) => boolean) => mean((outcome) => (holds(outcome) ? ONE : NOTHING));
  if (!chanceThat(() => true).equals(1)) throw new Error('the chances of the outcomes do not add up to 1');

  const gainOf = ({ multiplier, stake = ONE }: Outcome) => multiplier.sub(stake);
  const gain = mean(gainOf);
  const top = possible.reduce((most, { multiplier }) => (multiplier.gt(most) ? multiplier : most), new Fraction(0));
  return {
    rtp: gain.add(1),
    hitRate: chanceThat(({ multiplier }) => multiplier.gt(0)),
    variance: mean((outcome) => gainOf(outcome).pow(2)).sub(gain.pow(2)),
    topPrize: { multiplier: top, chance: chanceThat(({ multiplier }) => multiplier.equals(top)) },
  };
}

export function figuresFor(math: GameMath, params: GameData, settings: GameSettings): Figures {
  return math.figures(math.game.params.parse(params), settings);
}

/** Over all of a game's options: its lowest and highest return, and its top prize. */
export function extremesOf(math: GameMath, settings: GameSettings) {
  const all = math.examples().map((params) => figuresFor(math, params, settings));
  const returns = all.map(({ rtp }) => rtp);
  const prizes = all.map(({ topPrize }) => topPrize);
  return {
    lowest: returns.reduce((a, b) => (b.lt(a) ? b : a)),
    highest: returns.reduce((a, b) => (b.gt(a) ? b : a)),
    topPrize: math.topPrize
      ? math.topPrize(settings)
      : prizes.reduce((a, b) => (b.multiplier.gt(a.multiplier) ? b : a)),
  };
}
