import { z } from 'zod';
import { RealityCheck } from '../events/profile.js';
import { EndReason, RoundEvent, Step } from '../events/round.js';
import { ChosenBy } from '../events/seeds.js';
import { SignedAnswer } from '../events/signed.js';
import { RefusalReason, SeatEndReason, TableEvent } from '../events/table.js';
import { SettlementData, Terms } from '../events/wallet.js';
import * as field from '../fields.js';
import { DEFAULT_BRAND } from '../players.js';
import { Chain, SeatNumber, TableRound, TableSnapshot } from './tables.js';

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function page<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

export const Session = z.object({ token: z.string(), expiresAt: field.Timestamp }).meta({ id: 'Session' });
export type Session = z.infer<typeof Session>;

/** The broker has the request but no answer came in time. Send the same request again. */
export const Pending = z.object({ status: z.literal('pending'), id: field.Id.optional() }).meta({ id: 'Pending' });
export type Pending = z.infer<typeof Pending>;

export const TransferReceipt = z
  .object({ id: field.Id, amount: field.Amount, currency: field.CurrencyCode, balance: field.Amount })
  .meta({ id: 'TransferReceipt' });
export type TransferReceipt = z.infer<typeof TransferReceipt>;

export const Balance = z
  .object({ currency: field.CurrencyCode, available: field.Amount, inPlay: field.Amount })
  .meta({ id: 'Balance' });
export type Balance = z.infer<typeof Balance>;

export const ActiveSeeds = z
  .object({
    serverSeedHash: field.Hash,
    clientSeed: field.ClientSeed,
    clientSeedBy: ChosenBy,
    nextNonce: field.Count,
    nextServerSeedHash: field.Hash,
  })
  .meta({ id: 'ActiveSeeds' });
export type ActiveSeeds = z.infer<typeof ActiveSeeds>;

export const SeedPair = z
  .object({
    status: z.enum(['next', 'active', 'revealed']),
    serverSeedHash: field.Hash,
    serverSeed: z.string().optional().describe('Only once the pair is revealed'),
    clientSeed: field.ClientSeed.nullable(),
    clientSeedBy: ChosenBy.nullable(),
    rounds: field.Count.describe('The pair has given out nonces 0 to rounds - 1'),
  })
  .meta({ id: 'SeedPair' });
export type SeedPair = z.infer<typeof SeedPair>;

export const Rotation = z.object({ revealed: SeedPair, active: ActiveSeeds }).meta({ id: 'Rotation' });
export type Rotation = z.infer<typeof Rotation>;

/** The engine's part of a round: all that its player may see. */
export const RoundProgress = z.object({
  serverSeedHash: field.Hash.nullable(),
  clientSeed: field.ClientSeed.nullable(),
  nonce: field.Count.nullable(),
  totalStake: field.Amount,
  step: field.Count,
  moves: z.array(Step).describe('Every step so far'),
  state: field.GameData.nullable(),
  actions: z.array(field.GameAction.extend({ step: field.Count })).describe('Every legal next action, ready to send'),
  draw: field.GameData.optional().describe('Only once the round has ended'),
  multiplier: field.Multiplier.nullable(),
  payout: field.Amount.nullable(),
  capped: z.boolean(),
  expiresAt: field.Timestamp.nullable().describe('When an open round ends by itself, if no action comes'),
  endedAt: field.Timestamp.nullable(),
  endReason: z
    .enum([...EndReason.options, ...SeatEndReason.options, ...RefusalReason.options, 'seeds_changed'])
    .nullable(),
  table: TableRound.optional().describe('For a bet that has a seat at a table: the round that it shares'),
  seat: SeatNumber.optional(),
});
export type RoundProgress = z.infer<typeof RoundProgress>;

export const RoundStatus = z.enum(['pending', 'open', 'settled', 'void']);
export type RoundStatus = z.infer<typeof RoundStatus>;

export const Round = z
  .object({
    id: field.Id,
    brand: field.BrandId,
    playerId: field.PlayerId,
    status: RoundStatus,
    ...Terms.shape,
    ...RoundProgress.shape,
    balance: field.Amount.describe('Available just after this round was settled or, until then, staked'),
    createdAt: field.Timestamp,
    freeRoundsId: field.Id.optional().describe('For a free round, whose stake the house funded'),
    answer: SignedAnswer.optional().describe('Only in the answer to a bet or a move that was signed'),
  })
  .meta({ id: 'Round' });
export type Round = z.infer<typeof Round>;

/** A round from a file, which may be older than brands. */
export const KeptRound = Round.extend({ brand: field.BrandId.default(DEFAULT_BRAND) });

export const Settlement = z
  .object({
    id: z.string(),
    brand: field.BrandId,
    playerId: field.PlayerId,
    ...SettlementData.shape,
    settledAt: field.Timestamp,
  })
  .meta({ id: 'Settlement' });
export type Settlement = z.infer<typeof Settlement>;

const GameOdds = z.object({
  return: z
    .object({ min: z.string(), max: z.string() })
    .describe("Over the game's options, at best play, after the game's own cap and before a currency's"),
  topPrize: z
    .object({ multiplier: field.Multiplier, oneIn: field.Multiplier })
    .nullable()
    .describe('Null if only the win cap bounds it. For a slot, the largest single prize of a paid spin'),
});
export type GameOdds = z.infer<typeof GameOdds>;

const PicturePath = z.string().describe("A picture's path under the gateway's URL, such as art/0a1b2c3d4e5f6a7b.png");

export const GameArt = z.object({
  title: z.string().optional(),
  cover: PicturePath.optional(),
  symbols: z.record(z.string(), PicturePath).describe("By the symbol's id"),
});
export type GameArt = z.infer<typeof GameArt>;

export const GameListing = z
  .object({
    id: field.GameId,
    rules: field.Rules,
    summary: z.string(),
    scheme: field.Scheme,
    settings: Terms.shape.settings,
    options: field.GameData.describe('A JSON Schema of the params'),
    paytables: field.GameData.nullable(),
    art: GameArt.optional().describe("Only for an operator's own slot that has any. It is no part of a round"),
    ...GameOdds.shape,
    maxMultiplier: field.Multiplier.nullable().describe("The game's own win cap, if it has one"),
    shared: z.literal(true).optional().describe('It is played at a table: see GET /v1/tables/{game}'),
    freeRounds: z
      .boolean()
      .describe('Whether free rounds can be granted on it. They cannot if a move can cost more stake'),
    suspended: z.boolean().describe('It takes no new bets for now'),
    minRoundMs: field.Count.describe("The least time between the starts of a player's rounds"),
    terms: field.TermsDigest.describe("Changes when anything does that decides a bet's prize. A bet can name it"),
    profile: z
      .object({
        autobet: z.boolean().describe('Whether an app may bet again without a fresh press'),
        instant: z.boolean().describe('Whether an app may shorten or skip an animation'),
        realityCheck: RealityCheck.nullable(),
      })
      .describe("The rules of the brand's profile that an app must keep, since the server cannot"),
    limits: z.array(
      z.object({
        currency: field.CurrencyCode,
        minStake: field.Amount,
        maxStake: field.Amount.describe("Zero if the currency has no rate to that of the profile's top stake"),
        maxPayout: field.Amount,
      }),
    ),
  })
  .meta({ id: 'Game' });
export type GameListing = z.infer<typeof GameListing>;

export const BalancePage = page(Balance);
export const GamePage = page(GameListing);
export const RoundPage = page(Round);
export const RoundEventPage = page(z.discriminatedUnion('type', [...RoundEvent.options, ...TableEvent.options]));
export const TableRoundPage = page(TableSnapshot);
export const ChainPage = page(Chain);
export const SettlementPage = page(Settlement);
