/** What the back office's dashboard and search box read. */
import { z } from 'zod';
import { Amount, BrandId, Count, CurrencyCode, GameId, Id, PlayerId, Timestamp, usersText } from '../fields.js';
import { Period, PeriodName, ReportRange } from './finance.js';
import { page } from './responses.js';

export const PlayerCountQuery = ReportRange.extend({ period: Period });
export type PlayerCountQuery = z.infer<typeof PlayerCountQuery>;

export const PlayerCount = z
  .object({ period: PeriodName, players: Count.describe('Those with a settled round in the period, free ones too') })
  .meta({ id: 'PlayerCount' });
export type PlayerCount = z.infer<typeof PlayerCount>;

export const MAX_WINS = 10;

export const LargestWinsQuery = ReportRange.extend({
  in: CurrencyCode.optional().describe("Ranks each currency's largest together, by their worth in this one"),
  limit: z.coerce.number().int().min(1).max(MAX_WINS).default(MAX_WINS).describe('Without "in", for each currency'),
});
export type LargestWinsQuery = z.infer<typeof LargestWinsQuery>;

export const LargestWin = z
  .object({
    roundId: Id,
    brand: BrandId,
    playerId: PlayerId,
    game: GameId,
    currency: CurrencyCode,
    stake: Amount.describe('Zero for a free round'),
    payout: Amount,
    worth: Amount.nullable().describe('The payout in the currency that "in" names'),
    settledAt: Timestamp,
  })
  .meta({ id: 'LargestWin' });
export type LargestWin = z.infer<typeof LargestWin>;

export const MAX_SEARCH_HITS = 20;

export const SearchQuery = z.strictObject({
  q: usersText(255).describe(
    "The start of a player's id; an id of ours, or its first 8 or more characters; a transfer's reference; or a wallet's own id",
  ),
});
export type SearchQuery = z.infer<typeof SearchQuery>;

export const SearchHit = z
  .object({
    kind: z.enum(['player', 'round', 'transfer', 'transaction']),
    id: z.string(),
    brand: BrandId,
    playerId: PlayerId,
    detail: z.string().optional().describe("A transfer's direction, or a transaction's kind"),
    refused: z.literal(true).optional().describe('The bet or transfer was refused, so no money moved'),
    reference: z.string().optional().describe("A transfer's reference, or the wallet's own id for a transaction"),
    roundId: Id.optional(),
    game: GameId.optional(),
    amount: Amount.optional(),
    currency: CurrencyCode.optional(),
    time: Timestamp.optional(),
  })
  .meta({ id: 'SearchHit' });
export type SearchHit = z.infer<typeof SearchHit>;

export const PlayerCountPage = page(PlayerCount);
export const LargestWinPage = page(LargestWin);
export const SearchPage = page(SearchHit);
