import { z } from 'zod';
import { BrandId, Count, CurrencyCode, IdempotencyKey, Timestamp } from '../../fields.js';
import type { ChangeRecord } from '../../http/controls.js';
import {
  ActivityQuery,
  FeedQuery,
  type LedgerEntry,
  type TransferRecord,
  type WalletTransaction,
} from '../../http/finance.js';
import { type LargestWin, LargestWinsQuery, type SearchHit, SearchQuery } from '../../http/office.js';
import { HistoryQuery } from '../../http/requests.js';
import type { Settlement } from '../../http/responses.js';
import { DEFAULT_BRAND, playerKey, PlayerKey } from '../../players.js';
import type { RoundMoney } from '../replies.js';

/** Without a brand it is every brand. Only a player's own key reaches a guest. */
const Scope = z.object({ brand: BrandId.optional(), playerId: PlayerKey.optional() });

/** With `upTo`, only the events up to that position count. */
const ShardFeedQuery = z.object({
  ...FeedQuery.omit({ rewind: true }).shape,
  ...Scope.shape,
  from: z.iso.datetime({ offset: true }).optional(),
  to: Timestamp.optional(),
  upTo: Count.optional(),
});
export type ShardFeedQuery = z.infer<typeof ShardFeedQuery>;

/** One shard's part of a list. Each record has the cursor that follows it, since a merge may take only some. */
export interface ShardRecords<Item> {
  readonly records: readonly { readonly item: Item; readonly time: string; readonly cursor: string }[];
  /** It follows all of them. */
  readonly next: string;
  readonly more: boolean;
  /** If it was cut short by how far it looked: the time that it came to. */
  readonly lookedTo?: string;
}

/** The player whose record has this id: `ann/12-5f3a` in the default brand, and `ann/12-5f3a@acme` in another. */
export function keyOfRecord(id: string): string {
  const slash = id.lastIndexOf('/');
  const [, brand = DEFAULT_BRAND] = id.slice(slash).split('@');
  return playerKey({ brand, playerId: id.slice(0, slash) });
}

export const SUMMED_COUNTS = ['entries', 'rounds', 'voids', 'freeRounds'] as const;
export const SUMMED_FLOWS = [
  ...(['turnover', 'payouts', 'freeStakes', 'freePayouts', 'rounding'] as const),
  ...(['deposits', 'withdrawals', 'adjustments', 'walletDebits', 'walletCredits'] as const),
];
export const SUMMED_BOOKS = ['cashier', 'available', 'inPlay', 'house'] as const;
export type Figure = (typeof SUMMED_COUNTS | typeof SUMMED_FLOWS | typeof SUMMED_BOOKS)[number];

/** The figures are counts, or units of the currency. */
export interface SumRow extends Record<Figure, string> {
  /** 1 is from the first of the bounds to the second, and 0 is all before the first. */
  span: number;
  /** A game, a brand, a player's key, or '' for a whole currency. */
  group: string;
  currency: string;
  decimals: number;
}

export const MAX_SPANS = 500;
export const PAGE_PLAYERS = 100;

/** In milliseconds since 1970. */
const Time = z.int();
/** In order. Each is a quarter hour's start or the time of a change of rates, since the sums are cut only there. */
const Bounds = z
  .array(Time)
  .min(1)
  .max(MAX_SPANS + 1);
const Filter = z.object({ brand: BrandId.optional(), currency: CurrencyCode.optional() });
const Grouping = Filter.extend({
  by: ActivityQuery.shape.by,
  players: z.array(PlayerKey).max(PAGE_PLAYERS).optional(),
});
export type Grouping = z.infer<typeof Grouping>;

/** The wallet's lists, feeds and reports. */
export const FINANCE_QUERIES = {
  stakes: HistoryQuery.extend(Scope.shape),
  settlements: ShardFeedQuery,
  ledger: ShardFeedQuery.extend({ currency: CurrencyCode.optional() }),
  transfers: ShardFeedQuery.extend({ reference: IdempotencyKey }),
  /** Every shard has the house's changes, so only one is asked for them. */
  changes: ShardFeedQuery.extend({ withHouse: z.boolean() }),
  transactions: ShardFeedQuery,
  /** The cursor that stands at a record's id or at a cursor, or null if the feeds have no such place. */
  cursorOf: z.object({ id: z.string().max(400) }),
  search: SearchQuery.extend({ brand: BrandId.optional() }),

  /** Brings the sums up to date. A report asks this first, since the queries below read only the sums. */
  summed: z.object({}),
  sums: Grouping.extend({ bounds: Bounds, withEarlier: z.boolean() }),
  books: Grouping.extend({ asOf: Timestamp, upTo: Count }),
  /** In the order of brand and then id: those who have an account, or with `active` an entry between two times. */
  playerKeys: z.object({
    brand: BrandId.optional(),
    after: PlayerKey.optional(),
    active: z.tuple([Time, Time]).optional(),
  }),
  playerCounts: Filter.extend({ bounds: Bounds }),
  wins: Filter.extend({ from: Time, to: Time, limit: LargestWinsQuery.shape.limit }),
  rateHistory: z.object({ from: Time, to: Time }),
};

export interface RatesSince {
  readonly since: number;
  readonly base: string;
  readonly rates: Readonly<Record<string, string>>;
}

export interface FinanceAnswers {
  stakes: ShardRecords<RoundMoney>;
  settlements: ShardRecords<Settlement>;
  ledger: ShardRecords<LedgerEntry>;
  transfers: ShardRecords<TransferRecord>;
  changes: ShardRecords<ChangeRecord>;
  transactions: ShardRecords<WalletTransaction>;
  cursorOf: string | null;
  search: SearchHit[];

  /** The position that the sums have reached, and two times between which all their entries lie. */
  summed: { upTo: number; extent: [from: number, to: number] | null };
  sums: SumRow[];
  books: SumRow[];
  /** `reached` is the last player that it looked at, or null if it came to the end. */
  playerKeys: { keys: string[]; reached: string | null };
  playerCounts: { span: number; players: number }[];
  /** Each currency's largest. */
  wins: Omit<LargestWin, 'worth'>[];
  /** The whole table that held at `from`, if there was one, and then each change before `to`. */
  rateHistory: RatesSince[];
}
