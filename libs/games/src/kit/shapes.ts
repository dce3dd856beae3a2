/** What the API says of a game's JSON. Play never reads these, so they are kept apart from the rules, which a page loads. */
import { z } from 'zod';

export interface Shapes {
  /** What `view` gives. The default is nothing. */
  readonly state?: z.ZodObject;
  readonly draw: z.ZodObject;
  /** Only for a move that is not in the game's own `action`, as a table's cash-out is not. */
  readonly action?: z.ZodObject;
}

export const count = z.int32().min(0);
export const decimal = z.string().regex(/^\d+(\.\d+)?$/);
export const card = z
  .string()
  .regex(/^([2-9JQKA]|10)[DHSC]$/)
  .describe('A rank and a suit, such as "10H"');
export const cards = z.array(card);

/** What every ladder shows. */
export const prizeSoFar = { multiplier: decimal.nullable().describe('The prize so far. Null before the first move') };

/** What a ladder with a `nextChance` shows. */
export const prizeAndNext = {
  ...prizeSoFar,
  nextMultiplier: decimal.nullable().describe('The prize if the next move is survived. Null if there is none'),
  nextChance: decimal.nullable().describe('The chance of surviving it'),
};
