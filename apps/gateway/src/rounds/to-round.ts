import {
  cashStakeOf,
  playerWithKey,
  type RoundProgress,
  type Round,
  type RoundMoney,
  termsOf,
} from '@croupier/contracts';

const NOT_STARTED: Omit<RoundProgress, 'totalStake'> = {
  serverSeedHash: null,
  clientSeed: null,
  nonce: null,
  step: 0,
  moves: [],
  state: null,
  actions: [],
  multiplier: null,
  payout: null,
  capped: false,
  expiresAt: null,
  endedAt: null,
  endReason: null,
};

/** Joins the wallet's part of a round to the engine's. It is pending while it waits for a service. */
export function toRound({ accepted, outcome, settledAt, balance }: RoundMoney, play: RoundProgress | undefined): Round {
  // Only a bet that was refused its nonce is refunded without reaching the engine.
  const refund =
    !play &&
    outcome === 'void' &&
    ({
      payout: accepted.data.amount,
      multiplier: '1',
      endedAt: settledAt ?? null,
      endReason: 'seeds_changed',
    } as const);
  const { freeRoundsId } = accepted.data;
  return {
    id: accepted.data.roundId,
    ...playerWithKey(accepted.subject),
    status: outcome ?? (isOpen(play) ? 'open' : 'pending'),
    ...termsOf(accepted.data),
    totalStake: accepted.data.amount,
    ...(play ?? NOT_STARTED),
    ...refund,
    // A void free round gives back the round, and no money.
    ...(freeRoundsId !== undefined && {
      freeRoundsId,
      ...(outcome === 'void' && { payout: cashStakeOf(accepted.data) }),
    }),
    balance,
    createdAt: accepted.time,
  };
}

/** A bet at a table is open even while it has no move to make. */
function isOpen(play: RoundProgress | undefined): boolean {
  return play?.table ? play.endedAt === null : Boolean(play?.actions.length);
}
