import { z } from 'zod';
import { Transaction, TransactionKind } from '../events/transactions.js';
import { BrandId, Count, PlayerId, Timestamp } from '../fields.js';
import { PageQuery } from './requests.js';
import { page } from './responses.js';

/** A call that a brand's wallet has yet to acknowledge. */
export const WalletCall = z
  .object({
    id: Transaction.shape.transactionId,
    brand: BrandId,
    playerId: PlayerId,
    kind: z.enum([...TransactionKind.options, 'close']).describe('A close ends a round that won nothing'),
    ...Transaction.pick({ amount: true, currency: true, roundId: true, game: true, freeRoundsId: true }).shape,
    status: z.enum(['retrying', 'refused']).describe('The wallet has said no to a refused call, which needs a person'),
    attempts: Count,
    cause: z.string().describe('Why the last attempt failed'),
    createdAt: Timestamp,
    nextAttemptAt: Timestamp,
  })
  .meta({ id: 'WalletCall' });
export type WalletCall = z.infer<typeof WalletCall>;

export const WalletCallPage = page(WalletCall);

export const WalletCallQuery = PageQuery.extend({
  after: z
    .string()
    .regex(/^\d{13}_[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/, 'must be the "next" of an earlier page')
    .optional(),
});
export type WalletCallQuery = z.infer<typeof WalletCallQuery>;

export const WalletHealth = z
  .object({
    brand: BrandId,
    retrying: Count,
    refused: Count,
    oldestAt: Timestamp.nullable().describe('When the oldest of those calls was first due'),
  })
  .meta({ id: 'WalletHealth' });
export type WalletHealth = z.infer<typeof WalletHealth>;

export const WalletHealthPage = page(WalletHealth);
