import { z } from 'zod';
import { Transaction } from '../events/transactions.js';
import { Transfer } from '../events/wallet.js';
import {
  Amount,
  AmountInput,
  BrandId,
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
import { Instant, PageQuery } from './requests.js';
import { Balance, page } from './responses.js';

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

const TAGGED = String.raw`\d{1,15}(-[0-9a-f]{1,12})?`;
const RECORD_ID = String.raw`[^\0]{1,128}\/${TAGGED}(@[a-z][a-z0-9-]{0,39})?`;
const CURSOR = `(${TAGGED}|x)(_(${TAGGED}|x)){0,255}`;

const ListCursor = z.string().regex(new RegExp(`^${CURSOR}$`), 'must be the "next" of an earlier page');

export const FeedQuery = PageQuery.extend({
  after: z
    .string()
    .regex(new RegExp(`^(${CURSOR}|${RECORD_ID})$`), 'must be the "next" of an earlier page, or the id of a record')
    .optional(),
  playerId: PlayerId.optional(),
  from: Instant.optional().describe('Leaves out the records before this time'),
  order: z.enum(['oldest', 'newest']).optional().describe('Which come first. With newest it is a list, which ends'),
  rewind: z
    .string()
    .regex(new RegExp(`^${RECORD_ID}$`), 'must be the id of a record')
    .optional()
    .describe('After a restore: the answer has no items, and its "next" is "after" put back as far as this record'),
});
export type FeedQuery = z.infer<typeof FeedQuery>;

export const TransferQuery = FeedQuery.omit({ rewind: true }).extend({
  reference: IdempotencyKey.describe('The Idempotency-Key that it was sent with'),
});
export type TransferQuery = z.infer<typeof TransferQuery>;

export const TransferRecord = Transfer.extend({
  brand: BrandId,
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
    brand: BrandId,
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
    ...Transaction.pick({ transactionId: true, walletId: true, freeRoundsId: true }).partial().shape,
  })
  .meta({ id: 'LedgerEntry' });
export type LedgerEntry = z.infer<typeof LedgerEntry>;

/** On a topic only. A restore has lost the account's last records of that topic. */
export const Rollback = z.object({
  id: Id,
  brand: BrandId,
  playerId: PlayerId,
  currency: CurrencyCode,
  keptSequence: Count.describe("The account's earlier records with a higher sequence are undone"),
  lastSequence: z.int().min(1).describe('The highest of those'),
  reason: Note,
  time: Timestamp,
});
export type Rollback = z.infer<typeof Rollback>;

export const Day = z.iso
  .date({ error: 'must be a date such as 2026-01-31', abort: true })
  .refine((day) => day >= '1970', 'must not be before 1970');

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

const ZONE_RULE = 'must be an IANA time zone such as Europe/Malta';

/** Newer versions of `Intl` also take any offset, which need not fall on a quarter hour. */
export const TimeZone = z
  .string()
  .regex(/^[A-Za-z][\w+/-]{0,63}$/, { error: ZONE_RULE, abort: true })
  .refine(isTimeZone, ZONE_RULE);

const timeZone = TimeZone.optional().describe('Whose days and months these are. The default is UTC');
const format = z.enum(['json', 'csv']).default('json');

/** The days that a report covers. */
export const ReportRange = z.strictObject({
  from: Day.optional(),
  to: Day.optional().describe('Exclusive'),
  timeZone,
  currency: CurrencyCode.optional().describe('Leaves out the other currencies'),
});
export type ReportRange = z.infer<typeof ReportRange>;

export const Period = z.enum(['day', 'month', 'all']).default('day').describe('With all, the range is one period');
export type Period = z.infer<typeof Period>;

export const PeriodName = z.string().describe('Such as 2026-01-31, 2026-01 or all');

/** A count of rows, or a player. */
const ReportCursor = z.string().min(1).max(170).describe('The "next" of an earlier page');

export const ActivityQuery = z.strictObject({
  period: Period,
  by: z
    .enum(['currency', 'game', 'player', 'brand'])
    .default('currency')
    .describe('A row for each currency, or for each game, player or brand in each'),
  ...ReportRange.shape,
  in: CurrencyCode.optional().describe('Adds the currencies up in this one, at the rate that held at each entry'),
  after: ReportCursor.optional(),
  format,
});
export type ActivityQuery = z.infer<typeof ActivityQuery>;

const ofCurrency = <Figure extends z.ZodType>(figure: Figure) =>
  figure.nullable().describe('Null in a row for one game');

export const Activity = z
  .object({
    period: PeriodName,
    currency: CurrencyCode,
    game: GameId.nullable(),
    rounds: Count.describe('Settled in the period. Voids and free rounds are apart'),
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
    freeRounds: Count,
    freeStakes: Amount.describe('The stakes of the free rounds, for which no money moved'),
    freePayouts: Amount.describe('What the free rounds cost the house. It is no part of the revenue'),
    walletDebits: ofCurrency(Amount),
    walletCredits: ofCurrency(Amount),
    brand: BrandId.nullable().describe('Only in a row for one brand or player'),
    playerId: PlayerId.nullable(),
  })
  .meta({ id: 'Activity' });
export type Activity = z.infer<typeof Activity>;

export const TrialBalanceQuery = z.strictObject({
  asOf: Instant.optional().describe('Entries before this time count. The default is all'),
  by: z.enum(['currency', 'player', 'brand']).default('currency'),
  after: ReportCursor.optional(),
  format,
});
export type TrialBalanceQuery = z.infer<typeof TrialBalanceQuery>;

export const TrialBalanceRow = z
  .object({
    playerId: PlayerId.nullable(),
    currency: CurrencyCode,
    ...BookAmounts.shape,
    total: SignedAmount,
    brand: Activity.shape.brand,
  })
  .meta({ id: 'TrialBalanceRow' });
export type TrialBalanceRow = z.infer<typeof TrialBalanceRow>;

const DayOrInstant = z
  .string()
  .max(40)
  .refine(
    (text) => Day.safeParse(text).success || Instant.safeParse(text).success,
    'must be a date such as 2026-01-31, or a time such as 2026-01-31T00:00:00Z',
  );

export const AccountStatementQuery = PageQuery.extend({
  ...ReportRange.shape,
  from: DayOrInstant.optional().describe('A day or a time. The default is the first entry'),
  to: DayOrInstant.optional().describe('Exclusive. The default is after the last entry'),
  after: ListCursor.optional(),
  format,
});
export type AccountStatementQuery = z.infer<typeof AccountStatementQuery>;

export const AccountStatement = z
  .object({
    brand: BrandId,
    playerId: PlayerId,
    from: Timestamp.nullable(),
    to: Timestamp.nullable(),
    opening: z.array(Balance).describe('It has the same currencies as closing, in the same order'),
    closing: z.array(Balance),
    ...page(LedgerEntry).shape,
  })
  .meta({ id: 'AccountStatement' });
export type AccountStatement = z.infer<typeof AccountStatement>;

export const WalletTransactionQuery = PageQuery.extend({
  day: Day,
  timeZone,
  playerId: PlayerId.optional(),
  after: ListCursor.optional(),
  format,
});
export type WalletTransactionQuery = z.infer<typeof WalletTransactionQuery>;

export const WalletTransaction = z
  .object({
    time: Timestamp.describe("When Croupier recorded the wallet's answer"),
    brand: BrandId,
    playerId: PlayerId,
    ...Transaction.shape,
    booked: z
      .boolean()
      .describe('False for the rollback of a debit that never became a stake. Neither is in the ledger'),
  })
  .meta({ id: 'WalletTransaction' });
export type WalletTransaction = z.infer<typeof WalletTransaction>;

export const TransferPage = page(TransferRecord);
export const LedgerPage = page(LedgerEntry);
export const ActivityPage = page(Activity);
export const TrialBalancePage = page(TrialBalanceRow);
export const WalletTransactionPage = page(WalletTransaction);
