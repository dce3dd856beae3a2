import { type BetAccepted, CASH_OUT, FIRST_SHARD, type RoundSettled, type SeatEvent } from '@croupier/contracts';
import type { Finding, Seen } from '../findings.js';
import type { Results } from '../results.js';
import { capFaults } from '../round/checks.js';
import { STALLED_MS } from '../round/record.js';
import { betStatementFaults, moveStatementFaults, signerOf } from '../round/signatures.js';
import { seatFaults, settlementFaults } from './bet-checks.js';
import type { BetHistory, TablesState } from './state.js';

/** The longest betting that can be set, and the climb to the highest point. */
const LONGEST_ROUND_MS = (300 + 370) * 1000;

/** Far more than the clocks of two shards differ by. */
const CLOCK_MARGIN_MS = 10_000;

/** A seat, its ending, and one more to report. */
const MAX_VISITOR_EVENTS = 3;

const dueMsOf = ({ accepted }: BetHistory) => Date.parse(accepted.event.time) + LONGEST_ROUND_MS + STALLED_MS;

/**
 * Follows each bet at a table from its stake to its settlement, and counts it as any other round. A bet from another
 * shard is in two logs, and either may be read first, so an event waits here for its cause.
 *
 * With `seesOneShard`, the other log never comes. Each side is then counted alone, so that the shards' totals add up:
 * the wallet's leaves the bet awaiting its reveal, and the table's moves it on from there.
 */
export class BetsAudit {
  constructor(
    private readonly state: TablesState,
    private readonly results: Results,
    private readonly seesOneShard = false,
  ) {}

  report(finding: Finding): void {
    const bet = this.state.bets[finding.roundId ?? ''];
    this.results.findings.push({ ...finding, playerId: bet?.accepted.event.subject });
    if (bet) this.#fault(bet);
  }

  accept(accepted: Seen<BetAccepted>, shard: number): void {
    const { roundId } = accepted.event.data;
    if (this.state.bets[roundId]) return;
    this.state.bets[roundId] = shard === FIRST_SHARD ? { accepted } : { accepted, shard };
    this.results.totals.rounds++;
    this.results.totals.inPlay++;
    for (const fault of [...capFaults(accepted), ...betStatementFaults(accepted)]) this.report({ ...fault, roundId });
    const visitor = this.state.visitors?.[roundId];
    if (!visitor) return;
    delete this.state.visitors?.[roundId];
    for (const seen of visitor.events) this.follow(seen, seen.passOver);
    if (visitor.isSound !== undefined) this.replayed([roundId], visitor.isSound);
  }

  /** With `passOver`, the bet's round cannot be replayed, and the bet is not counted. */
  follow({ event, at }: Seen<SeatEvent | RoundSettled>, passOver = false): void {
    const { roundId } = event.data;
    const bet = this.state.bets[roundId];
    if (bet && passOver) {
      this.results.totals.rounds--;
      this.results.totals.inPlay--;
      return void delete this.state.bets[roundId];
    }
    if (event.type !== 'croupier.round.settled.v1') {
      if (!bet && this.#keepVisitor({ event, at }, passOver)) return;
    } else if (bet?.shard !== undefined && !bet.ending && !bet.early) {
      if (!this.seesOneShard) return void (bet.early = { event, at });
      this.#settle(bet);
      return void delete this.state.bets[roundId];
    }
    const faults = bet && !bet.settled ? this.#move(bet, event) : this.#unknown(event);
    for (const fault of faults) this.report({ ...fault, roundId, at });
    if (bet && event.type === 'croupier.round.settled.v1') this.#settle(bet);
    if (!bet?.early || !bet.ending) return;
    const { early } = bet;
    bet.early = undefined;
    this.follow(early);
  }

  /** A round that does not replay leaves all its bets in doubt. */
  replayed(roundIds: readonly string[], isSound: boolean): void {
    for (const roundId of roundIds) {
      const bet = this.state.bets[roundId];
      const visitor = this.state.visitors?.[roundId];
      if (visitor) visitor.isSound = isSound;
      if (visitor && this.seesOneShard) this.#seeOff(roundId, isSound);
      if (!bet) continue;
      if (!isSound) this.#fault(bet);
      if (bet.settled && !bet.faulty) this.results.totals.awaitingReveal--;
      bet.replayed = true;
      this.#closeIfDone(bet);
    }
  }

  /** Reports, once, each bet that should by now have been settled and had its round's hash revealed. */
  overdue(completeMs: (shard?: number) => number): void {
    if (!this.state.partial) this.#findMissingSides(completeMs);
    for (const [roundId, bet] of Object.entries(this.state.bets)) {
      if (!bet || bet.stalled || bet.early || dueMsOf(bet) >= Math.min(completeMs(), completeMs(bet.shard))) continue;
      const what = bet.settled ? "the hash of the bet's round was never revealed" : 'the stake was never settled';
      const message = `${what}: it was taken at ${bet.accepted.event.time}`;
      this.report({ code: 'round_incomplete', roundId, at: bet.accepted.at, message });
      bet.stalled = true;
    }
  }

  /** A cause is logged by the time of its effect, so a log that is complete beyond that time has no such cause. */
  #findMissingSides(completeMs: (shard?: number) => number): void {
    const isPast = ({ event }: Seen<{ time: string }>, shard?: number) =>
      Date.parse(event.time) + CLOCK_MARGIN_MS < completeMs(shard);
    for (const [roundId, visitor] of Object.entries(this.seesOneShard ? {} : (this.state.visitors ?? {}))) {
      const seat = visitor?.events[0];
      if (!seat || !isPast(seat, visitor.shard)) continue;
      const message = `the table has the bet, but shard ${visitor.shard} has no stake for it`;
      this.results.findings.push({
        code: 'round_incomplete',
        message,
        roundId,
        playerId: seat.event.data.playerId,
        at: seat.at,
      });
    }
    for (const [roundId, bet] of Object.entries(this.state.bets)) {
      if (!bet?.early || !isPast(bet.early)) continue;
      const message = `shard ${bet.shard} has settled the bet, but the table has no ending for it`;
      this.report({ code: 'round_incomplete', message, roundId, at: bet.early.at });
    }
  }

  /** False if the event is of no bet from another shard. */
  #keepVisitor({ event, at }: Seen<SeatEvent>, passOver: boolean): boolean {
    const { roundId } = event.data;
    const shard = event.type === 'croupier.seat.ended.v1' ? undefined : event.data.shard;
    const visitor =
      shard === undefined
        ? this.state.visitors?.[roundId]
        : ((this.state.visitors ??= {})[roundId] ??= { shard, events: [] });
    if (!visitor) return false;
    if (visitor.events.length < MAX_VISITOR_EVENTS) visitor.events.push({ event, at, passOver });
    if (!this.seesOneShard || event.type === 'croupier.seat.taken.v1') return true;
    if (event.data.outcome === 'void') this.results.totals.voids++;
    if (event.type === 'croupier.seat.refused.v1') this.#seeOff(roundId, true);
    return true;
  }

  #seeOff(roundId: string, isSound: boolean): void {
    delete this.state.visitors?.[roundId];
    this.results.totals.awaitingReveal--;
    if (isSound) this.results.totals.verified++;
  }

  *#move(bet: BetHistory, event: SeatEvent | RoundSettled): Generator<Finding, void, void> {
    if (event.type === 'croupier.round.settled.v1')
      return yield* settlementFaults(bet.accepted.event, bet.ending, event);
    const isEnding = event.type === 'croupier.seat.ended.v1';
    if (bet.ending || bet.seatedIn !== (isEnding ? event.subject : undefined)) {
      return yield {
        code: 'request_repeated',
        message: `the bet has a ${event.type} that is one too many, or out of place`,
      };
    }
    if (!isEnding) yield* seatFaults(bet.accepted.event, event.data, bet.shard);
    if (event.type === 'croupier.seat.taken.v1') return void (bet.seatedIn = event.subject);

    const { roundId, playerId, outcome, payout, capped, reason } = event.data;
    bet.ending = { outcome, payout, capped, multiplier: isEnding ? event.data.multiplier : undefined };
    if (!isEnding) bet.replayed = true;
    else if (event.data.by === 'player') {
      yield* moveStatementFaults(event.data.signed, { roundId, step: 0, action: CASH_OUT });
      bet.cashedOutBy = signerOf(event.data.signed) ?? null;
    }
    if (outcome !== 'void') return;
    const { game, params, amount, currency } = bet.accepted.event.data;
    const draw = { table: event.subject };
    this.results.voids.push({ roundId, playerId, time: event.time, game, params, amount, currency, reason, draw });
    this.results.totals.voids++;
  }

  *#unknown({ type }: SeatEvent | RoundSettled): Generator<Finding, void, void> {
    const message = `${type} is of a round with no stake in play: none was taken, or it is settled already`;
    if (!this.state.partial) yield { code: 'round_incomplete', message };
  }

  #settle(bet: BetHistory): void {
    if (bet.settled) return;
    bet.settled = true;
    this.results.totals.inPlay--;
    const key = signerOf(bet.accepted.event.data.signed);
    if (key !== undefined && (bet.cashedOutBy === undefined || bet.cashedOutBy === key)) this.results.totals.signed++;
    if (bet.seatedIn === undefined && bet.shard === undefined) bet.replayed = true;
    if (!bet.replayed && !bet.faulty) this.results.totals.awaitingReveal++;
    this.#closeIfDone(bet);
  }

  #fault(bet: BetHistory): void {
    if (bet.settled && !bet.replayed && !bet.faulty) this.results.totals.awaitingReveal--;
    bet.faulty = true;
  }

  #closeIfDone(bet: BetHistory): void {
    if (!bet.settled || !bet.replayed) return;
    if (!bet.faulty) this.results.totals.verified++;
    delete this.state.bets[bet.accepted.event.data.roundId];
  }
}

export function countOneSided({ bets, visitors = {} }: TablesState): number {
  return Object.keys(visitors).length + Object.values(bets).filter((bet) => bet?.early).length;
}

/** When the first of the bets will count as never settled. */
export function firstDueMs({ bets }: TablesState): number | undefined {
  const times = Object.values(bets).flatMap((bet) => (bet && !bet.stalled ? dueMsOf(bet) : []));
  return times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
}
