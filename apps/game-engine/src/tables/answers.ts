/** What the engine says about a bet at a table, from that bet's events. */
import {
  type Move,
  NO_SUCH_ROUND,
  type ReplyTo,
  type RoundProgress,
  type SeatEnding,
  type TableBet,
  type TableEvent,
} from '@croupier/contracts';
import { type Outgoing, refuse, send } from '@croupier/messaging';
import { betIn, refusalAtSeat, seatPlayOf, seatRemainderOf } from '@croupier/rounds';
import { clock } from '@croupier/time';

const isEnding = (event: TableEvent): event is SeatEnding => 'payout' in event.data;

/** From the version of the event that seated a bet. The round's opening has the first. */
export const seatNumberOf = (version: number) => version - 1;

export function playOf(events: readonly TableEvent[], now: string): RoundProgress | undefined {
  const [play, taken] = [seatPlayOf(events, now), events.find(({ type }) => type === 'croupier.seat.taken.v1')];
  return play && taken ? { ...play, seat: seatNumberOf(taken.streamversion) } : play;
}

/** A repeat is shown what the first answer showed: the stream up to the bet's first event. */
export function answerJoin(events: readonly TableEvent[], now: string, replyTo?: ReplyTo): Outgoing[] {
  return played(events, now, replyTo, events.findIndex(({ data }) => 'roundId' in data) + 1);
}

/**
 * For a new stake under the id of an earlier bet, which a restore of its shard has lost. The earlier result is known, so
 * it must not be paid on this stake. An id has one seat, so the refund is not stored here.
 */
export function turnAway(bet: TableBet, earlier: readonly TableEvent[], replyTo?: ReplyTo): Outgoing[] {
  const [time, data] = [
    clock.now(),
    { ...bet, outcome: 'void', reason: 'late', payout: bet.amount, capped: false } as const,
  ];
  const refusal = earlier
    .slice(-1)
    .map((last): TableEvent => ({ ...last, type: 'croupier.seat.refused.v1', time, data }));
  return played(refusal, time, replyTo);
}

/** Once the move has had whatever effect it will have. */
export function answerMove(events: readonly TableEvent[], now: string, move: Move): Outgoing[] {
  const problem = betIn(events)?.playerId === move.playerId ? refusalAtSeat(events, move) : NO_SUCH_ROUND;
  return problem ? refuse(move.replyTo, problem) : played(events, now, move.replyTo, events.findIndex(isEnding) + 1);
}

/** By way of the wallet, which settles an ending and adds the balance. The caller is shown the first `shown` events. */
export function played(events: readonly TableEvent[], now: string, replyTo?: ReplyTo, shown?: number): Outgoing[] {
  const [play, bet, ended] = [playOf(events.slice(0, shown), now), betIn(events), events.find(isEnding)];
  if (!play || !bet || !(ended ?? replyTo)) return [];
  const { playerId, roundId, amount, shard } = bet;
  const remainder = ended && seatRemainderOf(amount, ended.data);
  return [send('wallet', { type: 'round-played.v1', playerId, roundId, play, ended, remainder, replyTo }, shard)];
}
