/** Holds a table's word on a bet against the wallet's. */
import { type BetAccepted, type RoundSettled, type TableBet, termsOf } from '@croupier/contracts';
import { seatRemainderOf } from '@croupier/rounds';
import { differences } from '../differences.js';
import type { Finding } from '../findings.js';
import { remainderFault } from '../round/checks.js';
import { paidFor } from '../round/funding.js';
import type { BetHistory } from './state.js';

/** `shard` is whose log has the stake, unless that is the first's. */
export function* seatFaults(
  { subject: playerId, time, data }: BetAccepted,
  bet: TableBet,
  shard: number | undefined,
): Generator<Finding, void, void> {
  const stakedAt = data.placedAt ?? time;
  const different = differences(bet, { ...termsOf(data), playerId, stakedAt, maxExposure: data.maxExposure, shard });
  if (different !== undefined)
    yield { code: 'terms_changed', message: `the bet was not played as staked: ${different}` };
}

export function* settlementFaults(
  { subject: playerId, data: bet }: BetAccepted,
  ending: BetHistory['ending'],
  settled: RoundSettled,
): Generator<Finding, void, void> {
  if (!ending) return yield { code: 'round_incomplete', message: 'the round has a settlement but no ending' };
  const { outcome, payout, capped } = ending;
  const { game, rules, currency, amount: stake } = bet;
  const paid = paidFor(bet, { outcome, stake, payout: outcome === 'void' ? stake : payout });
  const due = { playerId, game, rules, currency, ...paid, capped };
  const different = differences({ playerId: settled.subject, ...settled.data }, due);
  if (different !== undefined) {
    yield { code: 'settlement_mismatch', message: `the round was not paid as played: ${different}` };
  }
  const misstated = remainderFault(settled, seatRemainderOf(stake, ending));
  if (misstated) yield misstated;
}
