/** The wallet keeps one stream for each player. */
import { decimalsOf, formatAmount } from '@croupier/money';
import { z } from 'zod';
import {
  Amount,
  CurrencyCode,
  HouseEdge,
  Scheme,
  GameData,
  GameId,
  Id,
  IdempotencyKey,
  Note,
  Rules,
  Timestamp,
  UnitFraction,
} from '../fields.js';
import { Problem } from '../problems.js';
import { Author, ControlChanged } from './controls.js';
import { cloudEvent } from './envelope.js';
import { FreeRoundsEnded, FreeRoundsGranted } from './free-rounds.js';
import { BrandChanged, ShardChanged } from './house.js';
import { RoundSeed } from './seeds.js';
import { Signed } from './signed.js';
import { RatesChanged } from './rates.js';
import { TermsAnnounced } from './terms.js';
import { DebitReversed, FundsMoved } from './transactions.js';

export const Transfer = z.object({
  transferId: Id,
  /** The operator's idempotency key. */
  reference: IdempotencyKey,
  /** A credit or a debit is an adjustment, against the house's book. It alone has `by` and `reason`. */
  direction: z.enum(['deposit', 'withdrawal', 'credit', 'debit']),
  amount: Amount,
  currency: CurrencyCode,
  by: Author.optional(),
  reason: Note.optional(),
});
export type Transfer = z.infer<typeof Transfer>;

/** What the player asked for. */
export const Bet = z.object({ game: GameId, params: GameData, amount: Amount, currency: CurrencyCode });
export type Bet = z.infer<typeof Bet>;

/** A bet with the house's side of it, all fixed before a nonce is drawn. */
export const Terms = Bet.extend({
  rules: Rules,
  scheme: Scheme,
  settings: z.object({
    houseEdge: HouseEdge.optional(),
    edition: z.string().max(16).optional(),
    definition: GameData.optional().describe("An operator's own slot, whole, so that replay needs no other file"),
  }),
  maxPayout: Amount,
});
export type Terms = z.infer<typeof Terms>;

export function termsOf({ game, params, amount, currency, rules, scheme, settings, maxPayout }: Terms): Terms {
  return { game, params, amount, currency, rules, scheme, settings, maxPayout };
}

/** The most that a round can be given. The longest feature of any slot reads 56,472. */
export const MAX_STREAM_BYTES = 65_536;
export const ByteCount = z.int().min(1).max(MAX_STREAM_BYTES);

/** What the wallet and seed-service must know of a game without knowing its rules. */
export const GameRequirements = z.object({
  /** The round can stay open, so a player may have only one of this game at a time. */
  exclusive: z.boolean(),
  entropyBytes: ByteCount,
  roundSeed: RoundSeed.optional(),
  /** The bet as its player signed it. */
  signed: Signed.optional(),
  /** It is played at its game's table, and draws no nonce. */
  shared: z.literal(true).optional(),
  /** When the gateway took a bet at a table, which is when its player was known to be there. */
  placedAt: Timestamp.optional(),
  /** It spends one round of this grant. The house funds the stake, so none is taken from the player. */
  freeRoundsId: Id.optional(),
});

export const Outcome = z.enum(['settled', 'void']);

export const TransferMade = cloudEvent('wallet', 'croupier.transfer.made.v1', Transfer.extend({ balance: Amount }));

export const TransferRefused = cloudEvent(
  'wallet',
  'croupier.transfer.refused.v1',
  Transfer.extend({ problem: Problem }),
);

/** For a stake that a brand's own wallet has confirmed, unless it is a cash bet, whose debit says this. */
const walletBalance = Amount.optional().describe("As the brand's own wallet reported it");

export const BetAccepted = cloudEvent(
  'wallet',
  'croupier.bet.accepted.v1',
  z.object({
    roundId: Id,
    ...Terms.shape,
    ...GameRequirements.shape,
    maxExposure: Amount.optional(),
    balance: Amount,
    walletBalance,
    restoreId: Id.optional().describe(
      "With a brand's own wallet: the shard's last restore, which the ids of the round's calls follow from",
    ),
  }),
);
export type BetAccepted = z.infer<typeof BetAccepted>;

/** What a bet takes from its player. */
export function cashStakeOf({ amount, freeRoundsId }: { amount: string; freeRoundsId?: string }): string {
  return freeRoundsId === undefined ? amount : formatAmount(0n, decimalsOf(amount));
}

export const BetRefused = cloudEvent(
  'wallet',
  'croupier.bet.refused.v1',
  z.object({
    roundId: Id,
    ...Bet.shape,
    problem: Problem,
    // With these, replay can work out what the bet would have paid.
    ...Terms.pick({ rules: true, scheme: true, settings: true }).partial().shape,
    roundSeed: RoundSeed.optional(),
    freeRoundsId: Id.optional(),
  }),
);
export type BetRefused = z.infer<typeof BetRefused>;

const ExtraStake = z.object({ roundId: Id, step: z.int32().min(0), amount: Amount, currency: CurrencyCode });

export const StakeAdded = cloudEvent(
  'wallet',
  'croupier.stake.added.v1',
  ExtraStake.extend({ balance: Amount, walletBalance }),
);
export const StakeRefused = cloudEvent('wallet', 'croupier.stake.refused.v1', ExtraStake.extend({ problem: Problem }));
export type StakeAnswer = z.infer<typeof StakeAdded | typeof StakeRefused>;

export const SettlementData = z.object({
  roundId: Id,
  game: GameId,
  rules: Rules,
  outcome: Outcome,
  currency: CurrencyCode,
  /** Counts the settlements of this player in this currency, from 1, without gaps. */
  sequence: z.int().min(1),
  /** The opening stake and all that was added to it. A free round has none, and so pays nothing if it is void. */
  stake: Amount,
  payout: Amount,
  capped: z.boolean(),
  balance: Amount,
  remainder: UnitFraction.optional().describe('For a small stake: what rounding took from this round, in units'),
  carry: UnitFraction.optional().describe('With a remainder: the part of a unit that the account carries on'),
  freeRoundsId: Id.optional(),
  freeStake: Amount.optional().describe('For a free round: the stake that the house funded'),
});

/** The account's carry has made a whole unit. The settlement whose remainder did that is the next event. */
export const RoundingCredited = cloudEvent(
  'wallet',
  'croupier.rounding.credited.v1',
  z.object({ roundId: Id, amount: Amount, currency: CurrencyCode, balance: Amount }),
);
export type RoundingCredited = z.infer<typeof RoundingCredited>;

export const RoundSettled = cloudEvent('wallet', 'croupier.round.settled.v1', SettlementData);
export type RoundSettled = z.infer<typeof RoundSettled>;

export const WalletEvent = z.discriminatedUnion('type', [
  TransferMade,
  TransferRefused,
  BetAccepted,
  BetRefused,
  StakeAdded,
  StakeRefused,
  RoundingCredited,
  RoundSettled,
  ControlChanged,
  RatesChanged,
  TermsAnnounced,
  BrandChanged,
  ShardChanged,
  FreeRoundsGranted,
  FreeRoundsEnded,
  FundsMoved,
  DebitReversed,
]);
export type WalletEvent = z.infer<typeof WalletEvent>;

/** One that moves an account's money, or refuses to. */
export type MoneyEvent = Exclude<
  Extract<WalletEvent, { data: { currency: string } }>,
  FreeRoundsGranted | DebitReversed
>;

export const isMoneyEvent = (event: WalletEvent): event is MoneyEvent =>
  'currency' in event.data &&
  event.type !== 'croupier.free-rounds.granted.v1' &&
  event.type !== 'croupier.debit.reversed.v1';
