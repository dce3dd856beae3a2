import {
  type Bet,
  type FreeRounds,
  type FreeRoundsEnded,
  type Grant,
  playerWithKey,
  type Problem,
  type WalletEvent,
} from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';

export interface GrantState {
  readonly playerId: string;
  readonly terms: Grant;
  readonly grantedAt: string;
  /** Of its first event in the player's stream. */
  readonly version: number;
  /** Rounds that have started, less those that were void. */
  readonly used: number;
  /** Those of them that are not settled. */
  readonly open: number;
  readonly won: bigint;
  readonly endReason: FreeRoundsEnded['data']['reason'] | null;
  readonly forfeits: boolean;
  readonly walletToken: string | null;
}

/** Nothing more can happen to it. */
export const isOver = ({ endReason, open }: GrantState) => endReason !== null && open === 0;

/** The grants of free rounds that one batch needs, in memory. */
export class Grants {
  readonly changed = new Map<string, GrantState>();
  readonly #stored: Map<string, GrantState>;

  constructor(stored: readonly GrantState[] = []) {
    this.#stored = new Map(stored.map((grant) => [grant.terms.freeRoundsId, grant]));
  }

  get(id: string): GrantState | undefined {
    return this.#stored.get(id);
  }

  /** Those that are not over. */
  of(playerId: string): GrantState[] {
    return [...this.#stored.values()].filter((grant) => grant.playerId === playerId && !isOver(grant));
  }

  apply({ type, subject, time, streamversion, data }: WalletEvent): void {
    const id = 'freeRoundsId' in data ? data.freeRoundsId : undefined;
    if (id === undefined) return;
    if (type === 'croupier.free-rounds.granted.v1') {
      const unused = { used: 0, open: 0, won: 0n, endReason: null, forfeits: false, walletToken: null };
      return this.put({ playerId: subject, terms: data, grantedAt: time, version: streamversion, ...unused });
    }
    const change = (how: (grant: GrantState) => Partial<GrantState>) => {
      const grant = this.get(id);
      if (!grant) throw new Error(`the grant ${id} is missing: run croupier reconcile`);
      this.put({ ...grant, ...how(grant) });
    };
    if (type === 'croupier.bet.accepted.v1') change(({ used, open }) => ({ used: used + 1, open: open + 1 }));
    if (type === 'croupier.free-rounds.ended.v1') change(() => ({ endReason: data.reason, forfeits: !!data.forfeits }));
    if (type === 'croupier.round.settled.v1') {
      const returned = data.outcome === 'void' ? 1 : 0;
      change(({ used, open, won }) => ({ used: used - returned, open: open - 1, won: won + unitsOf(data.payout) }));
    }
  }

  put(grant: GrantState): void {
    this.#stored.set(grant.terms.freeRoundsId, grant);
    this.changed.set(grant.terms.freeRoundsId, grant);
  }
}

/** A grant is past its time a moment before the event that says so. */
function statusOf({ endReason, terms }: GrantState, now: string): FreeRounds['status'] {
  return endReason ?? (terms.expiresAt <= now ? 'expired' : 'active');
}

/** Why a bet cannot spend one of the grant's rounds, if it cannot. */
export function barrierToFreeRound(
  grant: GrantState | undefined,
  playerId: string,
  bet: Bet,
  now: string,
): Problem | undefined {
  const refusal = (field: string, fault: string): Problem => ({
    code: 'free_rounds_unavailable',
    field,
    detail: `${field}: ${fault}`,
  });
  if (grant?.playerId !== playerId) return refusal('freeRoundsId', 'you have no such grant');
  const [{ games, rounds, amount, currency }, status] = [grant.terms, statusOf(grant, now)];
  if (status === 'cancelled' || status === 'expired') return refusal('freeRoundsId', `the grant is ${status}`);
  if (grant.used >= rounds) return refusal('freeRoundsId', 'the grant has no round left');
  if (!games.includes(bet.game)) return refusal('game', `the grant is for ${games.join(', ')}`);
  if (bet.currency !== currency) return refusal('currency', `the grant is in ${currency}`);
  return bet.amount === amount ? undefined : refusal('amount', `the grant's stake is ${amount}`);
}

export function showGrant(grant: GrantState, now: string): FreeRounds {
  const { freeRoundsId: id, reference, games, rounds, amount, currency, expiresAt } = grant.terms;
  const status = statusOf(grant, now);
  return {
    ...{ id, ...playerWithKey(grant.playerId), reference, games, rounds, amount, currency, expiresAt, status },
    remaining: status === 'active' ? rounds - grant.used : 0,
    played: grant.used,
    won: formatAmount(grant.won, decimalsOf(amount)),
    grantedAt: grant.grantedAt,
  };
}
