import Fraction from 'fraction.js';
import { z } from 'zod';
import { ladder } from '../kit/ladder.js';
import { at, times } from '../kit/odds.js';

/** Each beats the one before it. */
export const HANDS = ['rock', 'paper', 'scissors'] as const;
export const MAX_WINS = 20;
const HANDS_DEALT = 20;

/** By how many places the player's hand is ahead of the house's. */
const RESULTS = [
  { result: 'tie', factor: 1 },
  { result: 'win', factor: 2 },
  { result: 'loss', factor: 0 },
] as const;

const throwHand = z.strictObject({ type: z.literal('throw'), hand: z.enum(HANDS) });
export type Hand = (typeof HANDS)[number];
type Seen = { house: Hand; result: (typeof RESULTS)[number]['result'] };

const handsFor = (moves: number) => Math.max(HANDS_DEALT, moves);
const winsIn = (seen: readonly Seen[]) => seen.filter(({ result }) => result === 'win').length;

export const rockPaperScissors = ladder<object, { hands: Hand[] }, z.infer<typeof throwHand>, Seen>({
  id: 'rock-paper-scissors',
  version: 1,
  summary: 'Throw against the house. A win doubles the prize, a tie keeps it, and a loss ends the round.',
  settings: { houseEdge: '0.02' },
  params: z.strictObject({}),
  dealer: {
    params: z.object({}),
    reading: "Each number is one of the house's hands: 0 is rock, 1 paper and 2 scissors.",
    floats: (_params, moves) => handsFor(moves),
    draw: (_params, random, { moves }) => ({ hands: times(handsFor(moves), () => at(HANDS, random.below(3))) }),
  },
  actions: [throwHand],
  autobetMoves: HANDS_DEALT,
  choices: (_params, { seen }) => (winsIn(seen) < MAX_WINS ? HANDS.map((hand) => ({ type: 'throw', hand })) : []),
  resolve(_params, { moves }, { hand }, { hands }) {
    const house = at(hands, moves.length);
    const { result, factor } = at(RESULTS, (HANDS.indexOf(hand) - HANDS.indexOf(house) + 3) % 3);
    return { factor: new Fraction(factor), seen: { house, result } };
  },
  factors: () => RESULTS.map(({ factor }) => new Fraction(factor)),
  view: (_params, { seen }) => ({ throws: seen, wins: winsIn(seen) }),
});
