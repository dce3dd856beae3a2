/**
 * game-engine keeps one stream for each round of a table, such as "crash/12". Its bets' events are in it too, so its
 * versions put the close of betting, every cash-out and the bust in one order.
 */
import { z } from 'zod';
import { Amount, Count, Hash, Id, Multiplier, Salt, ShardNumber, Timestamp } from '../fields.js';
import { PlayerKey } from '../players.js';
import { ChainTerms, LinkNumber, type TableGame, TableNumber } from './chains.js';
import { cloudEvent } from './envelope.js';
import { Signed } from './signed.js';
import { Outcome, Terms } from './wallet.js';

export const tableSubject = (game: TableGame, number: number) => `${game}/${number}`;

/** All that is public of a link before it is played. */
export const Link = ChainTerms.extend({
  number: TableNumber,
  link: LinkNumber,
  commitment: Hash.describe("The SHA-256 of this round's hash: the hash of the link before it"),
  salt: Salt,
});
export type Link = z.infer<typeof Link>;

export const TableOpened = cloudEvent('game-engine', 'croupier.table.opened.v1', Link.extend({ closesAt: Timestamp }));
export type TableOpened = z.infer<typeof TableOpened>;

/** Betting has closed. The curve counts from this event's time. */
export const TableStarted = cloudEvent('game-engine', 'croupier.table.started.v1', z.object({}));

/** Once a second while bets are riding, so that no cash-out can be dated back to a multiplier that the round had passed. */
export const ClimbMarked = cloudEvent('game-engine', 'croupier.climb.marked.v1', z.object({ multiplier: Multiplier }));

export const StoppedAt = Timestamp.describe(
  'After an outage in Crash: the last moment that the round is known to have reached. Open bets are cashed out there',
);

/** The clock has failed, so players may not have been heard. The outage rule ends the round. */
export const TableInterrupted = cloudEvent(
  'game-engine',
  'croupier.table.interrupted.v1',
  z.object({ silentSince: Timestamp, stoppedAt: StoppedAt.optional() }),
);

export const TableEndReason = z.enum(['completed', 'outage']);

/** Every bet of the round has ended before it. */
export const TableEnded = cloudEvent(
  'game-engine',
  'croupier.table.ended.v1',
  z.object({ reason: TableEndReason, hash: Hash, point: Multiplier, bets: Count, winners: Count }),
);
export type TableEnded = z.infer<typeof TableEnded>;

/** A bet whose stake the wallet has taken. */
export const TableBet = z.object({
  roundId: Id,
  playerId: PlayerKey,
  ...Terms.shape,
  maxExposure: Amount,
  stakedAt: Timestamp,
  shard: ShardNumber.optional().describe('Whose wallet has the stake, if that is not the first'),
});
export type TableBet = z.infer<typeof TableBet>;

export const SeatTaken = cloudEvent('game-engine', 'croupier.seat.taken.v1', TableBet);

export const RefusalReason = z.enum(['late', 'full']);

/** The bet took no part in any round, and is refunded. */
export const SeatRefused = cloudEvent(
  'game-engine',
  'croupier.seat.refused.v1',
  TableBet.extend({ outcome: z.literal('void'), reason: RefusalReason, payout: Amount, capped: z.literal(false) }),
);

export const SeatEndReason = z.enum(['completed', 'capped', 'exposure', 'outage']);

export const SeatEnded = cloudEvent(
  'game-engine',
  'croupier.seat.ended.v1',
  z.object({
    roundId: Id,
    playerId: PlayerKey,
    outcome: Outcome,
    reason: SeatEndReason,
    by: z.enum(['player', 'table']),
    multiplier: Multiplier,
    payout: Amount,
    capped: z.boolean(),
    /** The cash-out as its player signed it. */
    signed: Signed.optional(),
  }),
);

export const SeatEnding = z.discriminatedUnion('type', [SeatRefused, SeatEnded]);
export type SeatEnding = z.infer<typeof SeatEnding>;

export const TableEvent = z.discriminatedUnion('type', [
  TableOpened,
  TableStarted,
  ClimbMarked,
  TableInterrupted,
  TableEnded,
  SeatTaken,
  SeatRefused,
  SeatEnded,
]);
export type TableEvent = z.infer<typeof TableEvent>;

export type SeatEvent = z.infer<typeof SeatTaken> | SeatEnding;

export const isSeatEvent = (event: TableEvent): event is SeatEvent => 'roundId' in event.data;
