import type Fraction from 'fraction.js';
import { z } from 'zod';
import type { Action, Game, GameData, GameSettings } from '../game.js';
import type { Strategy } from '../math.js';
import { approximate, display } from './display.js';
import { NOTHING, ONE, returnOf } from './odds.js';

const CASH_OUT = { type: 'cashout' } as const;
type CashOut = typeof CASH_OUT;

/** The moves made so far, and what each showed the player. */
export interface Climb<Move, Seen> {
  readonly moves: readonly Move[];
  readonly seen: readonly Seen[];
}

interface LadderRules<Params, Draw, Move, Seen> extends Pick<
  Game<Params, Draw>,
  'id' | 'version' | 'summary' | 'settings' | 'paytables' | 'dealer'
> {
  readonly params: z.ZodObject & z.ZodType<Params>;
  readonly actions: readonly [z.ZodObject & z.ZodType<Move>, ...(z.ZodObject & z.ZodType<Move>)[]];
  /** The most moves that a bet may bring with it. Without this, the game has no autobet. */
  readonly autobetMoves?: number;
  /** The ways up from here. None means the top, which cashes out. Autobet checks its moves with nothing `seen`. */
  choices(params: Params, climb: Climb<Move, Seen>): Move[];
  /** The factor that the move puts on the prize, with zero for a loss, and the part of the draw that it shows. */
  resolve(params: Params, climb: Climb<Move, Seen>, move: Move, draw: Draw): { factor: Fraction; seen: Seen };
  /** Where every choice has the same chance, and is paid fairly for it: that chance. */
  nextChance?(params: Params, climb: Climb<Move, Seen>): Fraction;
  /** Otherwise, the factors that the move can give, all equally likely. */
  factors?(params: Params, climb: Climb<Move, Seen>, move: Move): Fraction[];
  view(params: Params, climb: Climb<Move, Seen>): GameData;
}

interface Ladder<Params, Move, Seen> extends Climb<Move, Seen> {
  readonly params: Params;
  readonly multiplier: Fraction;
  readonly cashedOut: boolean;
}

export type WithMoves<Params, Move> = Params & { moves?: Move[] };

/** A game of moves that each multiply the prize or lose it, with a cash-out after any that is survived. */
export function ladder<Params, Draw, Move extends Action, Seen>(
  rules: LadderRules<Params, Draw, Move, Seen>,
): Game<WithMoves<Params, Move>, Draw, Ladder<Params, Move, Seen>, Move | CashOut> {
  const { id, version, summary, settings, paytables, dealer } = rules;
  const waysUp = (state: Ladder<Params, Move, Seen>) =>
    state.cashedOut || state.multiplier.equals(0) ? [] : rules.choices(state.params, state);

  return {
    ...{ id, version, summary, settings, paytables, dealer },
    params: withMoves(rules),
    action: oneAction<Move | CashOut>([...rules.actions, z.strictObject({ type: z.literal('cashout') })]),
    autobet: ({ moves }) => moves && [...moves, CASH_OUT],
    start: (params, _draw, own) => ({ params, moves: [], seen: [], multiplier: base(own), cashedOut: false }),
    dealsNothing: ({ type }) => type === CASH_OUT.type,
    value: ({ multiplier }) => multiplier,
    idle: ({ moves }) => (moves.length > 0 ? CASH_OUT : 'refund'),

    offers(state) {
      const up = waysUp(state);
      return up.length > 0 && state.moves.length > 0 ? [...up, CASH_OUT] : up;
    },

    moveVariance(state, action) {
      if (action.type === CASH_OUT.type) return 0;
      const chance = rules.nextChance?.(state.params, state);
      const factors = rules.factors?.(state.params, state, action as Move).map(approximate) ?? [];
      const mean = (power: number) => factors.reduce((total, factor) => total + factor ** power, 0) / factors.length;
      return approximate(state.multiplier) ** 2 * (chance ? 1 / approximate(chance) - 1 : mean(2) - mean(1) ** 2);
    },

    act(state, action, draw) {
      if (action.type === CASH_OUT.type) return { ...state, cashedOut: true };
      const move = action as Move;
      const { factor, seen } = rules.resolve(state.params, state, move, draw);
      const multiplier = state.multiplier.mul(factor);
      return { ...state, moves: [...state.moves, move], seen: [...state.seen, seen], multiplier };
    },

    view(state) {
      const chance = waysUp(state).length > 0 ? rules.nextChance?.(state.params, state) : undefined;
      return {
        ...rules.view(state.params, state),
        multiplier: state.moves.length > 0 ? display(state.multiplier) : null,
        ...(rules.nextChance && {
          nextMultiplier: chance ? display(state.multiplier.div(chance)) : null,
          nextChance: chance ? display(chance) : null,
        }),
      };
    },
  };

  /** The house takes its edge once, at the foot. A ladder that pays by table has it in the table. */
  function base(own: GameSettings): Fraction {
    return settings.houseEdge === undefined ? ONE : returnOf(own);
  }
}

/** The factor of a move that is paid exactly for its risk. */
export function fairly(survived: boolean, chance: Fraction): Fraction {
  return survived ? chance.inverse() : NOTHING;
}

export const ONE_MOVE: Strategy = {
  summary: 'the moves in params.moves, or else the first move on offer; then cash out',
  choose: (_view, offers) => offers.find(({ type }) => type === CASH_OUT.type) ?? offers[0],
};

function oneAction<Move>(shapes: readonly [z.ZodObject, ...z.ZodObject[]]): z.ZodType<Move> {
  return z.discriminatedUnion('type', shapes) as z.ZodType as z.ZodType<Move>;
}

/** An autobet's moves are checked before the stake is taken: each must be legal if those before it are survived. */
function withMoves<Params, Draw, Move extends Action, Seen>(
  rules: LadderRules<Params, Draw, Move, Seen>,
): z.ZodType<WithMoves<Params, Move>> {
  type Extended = z.ZodType<WithMoves<Params, Move>>;
  if (rules.autobetMoves === undefined) return rules.params as z.ZodType as Extended;
  const moves = z.array(oneAction<Move>(rules.actions)).min(1).max(rules.autobetMoves).optional();
  return (rules.params.safeExtend({ moves }) as z.ZodType as Extended).superRefine(
    (params, context) => {
      const illegal = (params.moves ?? []).findIndex((move, i, all) => {
        const choices = rules.choices(params, { moves: all.slice(0, i), seen: [] });
        return !choices.some((choice) => Object.entries(choice).every(([key, value]) => move[key] === value));
      });
      if (illegal >= 0)
        context.addIssue({ code: 'custom', path: ['moves', illegal], message: 'is not a legal move there' });
    },
    { when: ({ issues }) => issues.length === 0 },
  );
}
