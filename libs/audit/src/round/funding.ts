import { type BetAccepted, cashStakeOf, type SettlementData } from '@croupier/contracts';
import type { z } from 'zod';

type Paid = Pick<z.infer<typeof SettlementData>, 'outcome' | 'stake' | 'payout' | 'freeRoundsId' | 'freeStake'>;

/** What a settlement must say, given how its round was played. A free round takes nothing, so a void gives nothing back. */
export function paidFor(bet: BetAccepted['data'], { outcome, stake, payout }: Paid): Paid {
  const { freeRoundsId } = bet;
  if (freeRoundsId === undefined) return { outcome, stake, payout, freeRoundsId, freeStake: undefined };
  const nothing = cashStakeOf(bet);
  return { outcome, stake: nothing, payout: outcome === 'void' ? nothing : payout, freeRoundsId, freeStake: stake };
}

/** The rules refund a void round's stake, whoever funded it. This gives a free round the payout that they would. */
export function withRulesPayout<
  Round extends { status: string; amount: string; payout: string | null; freeRoundsId?: string },
>(round: Round): Round {
  const isUnpaid = round.freeRoundsId !== undefined && round.status === 'void' && round.payout === cashStakeOf(round);
  return isUnpaid ? { ...round, payout: round.amount } : round;
}
