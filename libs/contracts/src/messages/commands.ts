/**
 * What each service takes from its inbox topic. Every message names its player or its table, and `keyOf` gives its
 * Kafka key.
 *
 *   bet:      place-bet → bet-accepted → entropy-drawn → round-played → reply
 *             or, if it was signed for other seeds, bet-accepted → nonce-refused → reply
 *   action:   take-action → round-played → reply
 *             on the way, add-stake → stake-answered, or extend-entropy → entropy-extended
 *   rotation: rotate-seeds → check-pair → pair-checked → reply
 *   retiring: retire-pair → check-pair → pair-checked
 *   table:    tick-table or link-ready → draw-link → link-drawn
 *             place-bet → join-table → round-played → reply
 */
import { z } from 'zod';
import { TableGame, TableNumber } from '../events/chains.js';
import { Author, ChangeStamp, ControlChange, ControlValue } from '../events/controls.js';
import { Grant } from '../events/free-rounds.js';
import { BrandSettings, ShardChange } from '../events/house.js';
import { Profile } from '../events/profile.js';
import { RatesChange } from '../events/rates.js';
import { RoundEnded } from '../events/round.js';
import { NonceDrawn } from '../events/seeds.js';
import { Signed } from '../events/signed.js';
import { HOUSE_STREAM } from '../events/stored-names.js';
import { Link, SeatEnding } from '../events/table.js';
import { Transaction } from '../events/transactions.js';
import { BetAccepted, ByteCount, GameRequirements, Terms, Transfer } from '../events/wallet.js';
import {
  Amount,
  ClientSeed,
  Count,
  ExactFraction,
  GameAction,
  Hash,
  Id,
  ShardNumber,
  Timestamp,
  UnitFraction,
} from '../fields.js';
import { WalletToken } from '../http/requests.js';
import { RoundProgress } from '../http/responses.js';
import { PlayerKey } from '../players.js';
import { Problem } from '../problems.js';
import { ReplyTo } from './replies.js';

function message<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), playerId: PlayerKey, replyTo: ReplyTo.optional(), ...shape });
}

/** One that is about no player. */
function tableMessage<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), table: TableGame, replyTo: ReplyTo.optional(), ...shape });
}

const RotationAttempt = z.object({ attemptId: Id, clientSeed: ClientSeed, nextServerSeedHash: Hash });
export type RotationAttempt = z.infer<typeof RotationAttempt>;

/**
 * A request's id follows from its bare idempotency key. Stored requests may have the id that follows from the key with
 * its quotes, so the wallet looks there too. `wasSent` says that this request's key came in quotes.
 */
const QuotedKey = z.object({ id: Id, wasSent: z.boolean() });
export type QuotedKey = z.infer<typeof QuotedKey>;

/** In place of a player's id. An upgrade can find a message in the inbox that names the house's stream instead. */
const House = z.literal([null, HOUSE_STREAM]);

/** How a call to a brand's wallet has ended. A debit is `unknown` if it may have been applied. */
const CallResult = z.discriminatedUnion('outcome', [
  Transaction.pick({ walletId: true, walletBalance: true }).extend({ outcome: z.literal('confirmed') }),
  z.object({ outcome: z.enum(['refused', 'unknown']), problem: Problem }),
]);
export type CallResult = z.infer<typeof CallResult>;

export const WalletMessage = z.discriminatedUnion('type', [
  message('make-transfer.v1', { transfer: Transfer, quoted: QuotedKey.optional() }),
  message('change-control.v1', {
    change: ControlChange.pick({ changeId: true, control: true, by: true, reason: true }).extend({
      value: ControlValue,
    }),
    quoted: QuotedKey.optional(),
  }).extend({ playerId: PlayerKey.or(House) }),
  message('change-rates.v1', { change: RatesChange }).extend({ playerId: House }),
  // A field of the brand that is left out stays as it is, and so does a secret. A profile is a control, with an id of its own.
  message('change-brand.v1', {
    change: ChangeStamp,
    isNew: z.boolean(),
    brand: BrandSettings.partial().required({ id: true }),
    sealedKeys: z.string().optional(),
    sealedSecret: z.string().optional(),
    profile: z.object({ changeId: Id, value: Profile.nullable() }).optional(),
  }).extend({ playerId: z.null() }),
  message('change-shard.v1', { change: ShardChange }).extend({ playerId: z.null() }),
  message('grant-free-rounds.v1', { grant: Grant, walletToken: WalletToken.optional() }),
  // Without `by`, the grant is ended only if it has expired.
  message('end-free-rounds.v1', { freeRoundsId: Id, by: Author.optional(), forfeits: z.literal(true).optional() }),
  message('call-ended.v1', { callId: Id, roundId: Id.optional(), freeRoundsId: Id.optional(), result: CallResult }),
  message('place-bet.v1', {
    roundId: Id,
    /** How many changes of the house's the gateway knows of. A shard that has fewer takes no new bet. */
    houseCount: Count.optional(),
    walletToken: WalletToken.optional(),
    quoted: QuotedKey.optional(),
    bet: Terms.omit({ maxPayout: true }).extend(GameRequirements.shape),
    onlyPrize: ExactFraction.optional(),
    /** The game's own win cap, per unit of the stake. */
    gameCap: ExactFraction.optional(),
    isSlot: z.boolean().optional(),
    /** For a bet that names its terms: what they say of the two that the wallet sets. Null if they are out of date. */
    agreed: Terms.pick({ scheme: true, maxPayout: true }).nullable().optional(),
  }),
  message('add-stake.v1', { roundId: Id, step: Count, amount: Amount, requestedAt: Timestamp }),
  message('nonce-refused.v1', { roundId: Id, refusedAt: Timestamp }),
  // `play` is what the waiting caller is shown. A repeated request is shown its first answer, which may be older
  // than `ended`. Its draw is left out, for the wallet to fill in from `ended`.
  message('round-played.v1', {
    roundId: Id,
    play: RoundProgress,
    ended: z.union([RoundEnded, SeatEnding]).optional(),
    remainder: UnitFraction.optional(),
  }),
]);
export type WalletMessage = z.infer<typeof WalletMessage>;

/** The engine's process that asks for a link, and when by the table's clock. The answer repeats both. */
const LinkRequest = z.object({ asker: Id.optional(), askedAt: Timestamp });

export const SeedMessage = z.discriminatedUnion('type', [
  message('bet-accepted.v1', { accepted: BetAccepted }),
  message('extend-entropy.v1', { roundId: Id, length: ByteCount, awaitedStep: Count }),
  tableMessage('draw-link.v1', { number: TableNumber, ...LinkRequest.shape }),
  message('open-seeds.v1', {}),
  message('rotate-seeds.v1', { rotation: RotationAttempt }),
  message('retire-pair.v1', { serverSeedHash: Hash }),
  // It is about no player, so its `playerId` is only a key.
  message('close-period.v1', { before: Timestamp }),
  // Without a rotation, the house is retiring the pair.
  message('pair-checked.v1', {
    rotation: RotationAttempt.optional(),
    serverSeedHash: Hash,
    endedRounds: Count,
    lastEndedAt: Timestamp.optional(),
  }),
]);
export type SeedMessage = z.infer<typeof SeedMessage>;

export const TableMessage = z.discriminatedUnion('type', [
  // No owner of the clock has the token 0. `sentAt` is by the table's clock.
  tableMessage('tick-table.v1', { fencingToken: Count.default(0), sentAt: Timestamp }),
  tableMessage('link-ready.v1', {}),
  tableMessage('link-drawn.v1', { link: Link, sealedHash: z.string(), ...LinkRequest.shape }),
  message('join-table.v1', { table: TableGame, accepted: BetAccepted, shard: ShardNumber.optional() }),
]);
export type TableMessage = z.infer<typeof TableMessage>;

/** A gateway's process, and its count of the moves that it has sent. It tells a new move from one delivered again. */
const Stamp = z.object({ sender: Id, sequence: Count });

export const EngineMessage = z.discriminatedUnion('type', [
  ...TableMessage.options,
  message('entropy-drawn.v1', { drawn: NonceDrawn, terms: Terms, clientSeed: ClientSeed, sealedBytes: z.string() }),
  message('take-action.v1', {
    roundId: Id,
    step: Count,
    action: GameAction,
    signed: Signed.optional(),
    stamp: Stamp.optional(),
    /** The player's, if that is not the first. The tables are on the first, so the round is on one of the two. */
    shard: ShardNumber.optional(),
    /** The other of those two has no such round. */
    isPassedOn: z.literal(true).optional(),
  }),
  // Nothing sends it now, but an upgrade can find one in the inbox.
  message('cash-out.v1', { roundId: Id }),
  message('stake-answered.v1', { roundId: Id, step: Count, problem: Problem.optional(), answeredAt: Timestamp }),
  // The stream from its start again, so that the engine keeps one sealed text and never joins pieces.
  message('entropy-extended.v1', { roundId: Id, sealedBytes: z.string(), awaitedStep: Count }),
  message('expire-round.v1', { roundId: Id, step: Count }),
  message('check-pair.v1', { rotation: RotationAttempt.optional(), serverSeedHash: Hash }),
]);
export type EngineMessage = z.infer<typeof EngineMessage>;

/** What `sealedBytes` are sealed under, so that they open for no other round. */
export function entropyContext(roundId: string, serverSeedHash: string, nonce: number): string {
  return `entropy ${roundId} ${serverSeedHash} ${nonce}`;
}

/** The same for a link's `sealedHash`. */
export function linkContext({ game, number, commitment }: Link): string {
  return `link ${game} ${number} ${commitment}`;
}

export type Message = WalletMessage | SeedMessage | EngineMessage;
export type MessageOf<Type extends Message['type']> = Extract<Message, { type: Type }>;

export type Move = MessageOf<'take-action.v1'>;

export interface Inboxes {
  wallet: WalletMessage;
  'seed-service': SeedMessage;
  'game-engine': EngineMessage;
}
