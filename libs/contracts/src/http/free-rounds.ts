import { z } from 'zod';
import { Grant, GrantEndReason } from '../events/free-rounds.js';
import { Amount, AmountInput, BrandId, Count, Id, PlayerId, Timestamp } from '../fields.js';
import { Attribution } from './controls.js';
import { Instant, PageQuery } from './requests.js';
import { page } from './responses.js';

export const FreeRoundsRequest = Attribution.extend({
  ...Grant.pick({ games: true, rounds: true, currency: true }).shape,
  amount: AmountInput.describe('The stake of each round'),
  expiresAt: Instant,
}).meta({
  example: { games: ['dice'], rounds: 10, amount: '0.50', currency: 'USD', expiresAt: '2030-01-31T00:00:00Z' },
});
export type FreeRoundsRequest = z.infer<typeof FreeRoundsRequest>;

export const FreeRounds = z
  .object({
    id: Id,
    brand: BrandId,
    playerId: PlayerId,
    ...Grant.pick({ reference: true, games: true, rounds: true, amount: true, currency: true, expiresAt: true }).shape,
    status: z.enum(['active', ...GrantEndReason.options]),
    remaining: Count.describe('Those that can still be played'),
    played: Count,
    won: Amount,
    grantedAt: Timestamp,
  })
  .meta({ id: 'FreeRounds' });
export type FreeRounds = z.infer<typeof FreeRounds>;

export const FreeRoundsPage = page(FreeRounds);

export const FreeRoundsQuery = PageQuery.extend({
  status: z.literal('active').optional().describe('Only the grants that still have rounds to play'),
});
export type FreeRoundsQuery = z.infer<typeof FreeRoundsQuery>;

export const CancellationRequest = Attribution.pick({ actor: true });
export type CancellationRequest = z.infer<typeof CancellationRequest>;
