import { z } from 'zod';
import { Amount, Count, CurrencyCode, GameId, Id, IdempotencyKey, Note, Timestamp } from '../fields.js';
import { Author } from './controls.js';
import { cloudEvent } from './envelope.js';

/** In the player's stream. A bet that spends one of the rounds names its `freeRoundsId`. */

export const MAX_FREE_ROUNDS = 10_000;

export const Grant = z.object({
  freeRoundsId: Id,
  reference: IdempotencyKey.describe("The operator's name for it: an idempotency key, or its protocol's id"),
  games: z.array(GameId).min(1).max(200),
  rounds: z.int().min(1).max(MAX_FREE_ROUNDS).describe('For all the games together'),
  amount: Amount.describe('The stake of each round'),
  currency: CurrencyCode,
  expiresAt: Timestamp,
  by: Author,
  reason: Note.optional(),
});
export type Grant = z.infer<typeof Grant>;

export const FreeRoundsGranted = cloudEvent('wallet', 'croupier.free-rounds.granted.v1', Grant);
export type FreeRoundsGranted = z.infer<typeof FreeRoundsGranted>;

export const GrantEndReason = z.enum(['played', 'cancelled', 'expired']);

/** No more of its rounds can start. One that is open is still played out and paid. */
export const FreeRoundsEnded = cloudEvent(
  'wallet',
  'croupier.free-rounds.ended.v1',
  z.object({
    freeRoundsId: Id,
    reason: GrantEndReason,
    unused: Count,
    forfeits: z
      .literal(true)
      .optional()
      .describe("The winnings that the brand's wallet has not been paid go to the house"),
    by: Author.optional(),
  }),
);
export type FreeRoundsEnded = z.infer<typeof FreeRoundsEnded>;
