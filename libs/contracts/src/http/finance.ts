import { z } from 'zod';
import { Transfer } from '../events/wallet.js';
import {
  Amount,
  AmountInput,
  Count,
  CurrencyCode,
  GameId,
  Id,
  IdempotencyKey,
  Note,
  PlayerId,
  SignedAmount,
  Timestamp,
} from '../fields.js';
import { Problem } from '../problems.js';
import { FeedQuery } from './controls.js';
import { Cursor, Instant } from './requests.js';
import { page } from './responses.js';

export const AdjustmentRequest = z
  .strictObject({
    direction: z.enum(['credit', 'debit']).describe("To the player's balance, against the house's book"),
    amount: AmountInput,
    currency: CurrencyCode,
    actor: Note.describe('Who in your organisation decided it'),
    reason: Note,
  })
  .meta({ example: { direction: 'credit', amount: '5', currency: 'USD', actor: 'support desk', reason: 'goodwill' } });
export type AdjustmentRequest = z.infer<typeof AdjustmentRequest>;

export const TransferQuery = FeedQuery.extend({
  reference: IdempotencyKey.describe('The Idempotency-Key that it was sent with'),
});
export type TransferQuery = z.infer<typeof TransferQuery>;

export const TransferRecord = Transfer.extend({
  playerId: PlayerId,
  status: z.enum(['made', 'refused']),
  balance: Amount.optional(),
  problem: Problem.optional(),
  time: Timestamp,
}).meta({ id: 'Transfer' });
export type TransferRecord = z.infer<typeof TransferRecord>;

/** They always sum to zero. */
export const BookAmounts = z.object({
  cashier: SignedAmount.describe('The world outside: withdrawals less deposits'),
  available: SignedAmount,
  inPlay: SignedAmount.describe('Stakes that are not yet settled'),
  house: SignedAmount.describe('What the house has won, adjustments included'),
});
export type BookAmounts = z.infer<typeof BookAmounts>;

export const EntryKind = z.enum([
  ...Transfer.shape.direction.options,
  'stake',
  'settlement',
  'void',
  'walletDebit',
  'walletCredit',
]);
export type EntryKind = z.infer<typeof EntryKind>;

export const LedgerEntry = z
  .object({
    id: z.string().describe('The same in every copy of the record, and never that of another'),
    playerId: PlayerId,
    currency: CurrencyCode,
    sequence: z.int().min(1).describe('Counts the entries of this player in this currency, from 1, without gaps'),
    kind: EntryKind,
    changes: BookAmounts,
    balance: Amount.describe('Available after this entry'),
    time: Timestamp,
    roundId: Id.optional(),
    game: GameId.optional(),
    ...Transfer.pick({ transferId: true, reference: true, by: true, reason: true }).partial().shape,
  })
  .meta({ id: 'LedgerEntry' });
export type LedgerEntry = z.infer<typeof LedgerEntry>;

/** On a topic only. A restore has lost the account's last records of that topic. */
export const Rollback = z.object({
  id: Id,
  playerId: PlayerId,
  currency: CurrencyCode,
  keptSequence: Count.describe("The account's earlier records with a higher sequence are undone"),
  lastSequence: z.int().min(1).describe('The highest of those'),
  reason: Note,
  time: Timestamp,
});
export type Rollback = z.infer<typeof Rollback>;

const Day = z.iso
  .date({ error: 'must be a date such as 2026-01-31', abort: true })
  .refine((day) => day >= '1970', 'must not be before 1970');
const format = z.enum(['json', 'csv']).default('json');

export const ActivityQuery = z.strictObject({
  period: z.enum(['day', 'month']).default('day'),
  by: z.enum(['currency', 'game']).default('currency').describe('A row for each currency, or for each game in each'),
  from: Day.optional().describe('In UTC'),
  to: Day.optional().describe('Exclusive'),
  currency: CurrencyCode.optional(),
  after: Cursor.optional(),
  format,
});
export type ActivityQuery = z.infer<typeof ActivityQuery>;

const ofCurrency = <Figure extends z.ZodType>(figure: Figure) =>
  figure.nullable().describe('Null in a row for one game');

export const Activity = z
  .object({
    period: z.string().describe('Such as 2026-01-31, or 2026-01'),
    currency: CurrencyCode,
    game: GameId.nullable(),
    rounds: Count.describe('Settled in the period. Voids are apart'),
    turnover: Amount,
    payouts: Amount,
    revenue: SignedAmount.describe('Turnover less payouts'),
    voids: Count,
    openStakes: Amount.describe("At the period's end"),
    deposits: ofCurrency(Amount),
    withdrawals: ofCurrency(Amount),
    adjustments: ofCurrency(SignedAmount),
    playerLiability: ofCurrency(Amount),
    rounding: Amount.describe('What was credited for the rounding of small stakes. It is part of the adjustments'),
  })
  .meta({ id: 'Activity' });
export type Activity = z.infer<typeof Activity>;

export const TrialBalanceQuery = z.strictObject({
  asOf: Instant.optional().describe('Entries before this time count. The default is all'),
  by: z.enum(['currency', 'player']).default('currency'),
  after: PlayerId.optional(),
  format,
});
export type TrialBalanceQuery = z.infer<typeof TrialBalanceQuery>;

export const TrialBalanceRow = z
  .object({ playerId: PlayerId.nullable(), currency: CurrencyCode, ...BookAmounts.shape, total: SignedAmount })
  .meta({ id: 'TrialBalanceRow' });
export type TrialBalanceRow = z.infer<typeof TrialBalanceRow>;

export const TransferPage = page(TransferRecord);
export const LedgerPage = page(LedgerEntry);
export const ActivityPage = page(Activity);
export const TrialBalancePage = page(TrialBalanceRow);
