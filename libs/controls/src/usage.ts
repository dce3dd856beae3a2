import { cashStakeOf, type LimitKind, type LimitPeriod, type MoneyEvent } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';

const DAY_MS = 86_400_000;

/** What a player did in one currency on one day, in UTC. */
export interface DayUsage {
  readonly playerId: string;
  readonly currency: string;
  readonly day: string;
  deposited: bigint;
  staked: bigint;
  /** Payouts, credits for their rounding, and the refunds of voids. A free round's payout is not one: it may yet be forfeited. */
  returned: bigint;
  /** On an account's latest day: its last bet of all. */
  lastBetAt?: string;
}

/** The first day of the calendar period that `time` is in. */
export function startOf(period: LimitPeriod, time: string): string {
  if (period !== 'week') return period === 'day' ? time.slice(0, 10) : `${time.slice(0, 7)}-01`;
  const sinceMonday = (new Date(time).getUTCDay() + 6) % 7;
  return new Date(Date.parse(time) - sinceMonday * DAY_MS).toISOString().slice(0, 10);
}

/** The first day that any limit can look back to. */
export function earliestDay(time: string): string {
  return [startOf('week', time), startOf('month', time)].sort()[0] ?? time;
}

/** What an event adds to its day. */
export function useOf({ type, data }: MoneyEvent): Pick<DayUsage, 'deposited' | 'staked' | 'returned'> {
  const use = { deposited: 0n, staked: 0n, returned: 0n };
  if (type === 'croupier.transfer.made.v1' && data.direction === 'deposit') use.deposited = unitsOf(data.amount);
  if (type === 'croupier.bet.accepted.v1' || type === 'croupier.stake.added.v1')
    use.staked = unitsOf(cashStakeOf(data));
  if (type === 'croupier.rounding.credited.v1') use.returned = unitsOf(data.amount);
  if (type === 'croupier.round.settled.v1' && data.freeRoundsId === undefined) use.returned = unitsOf(data.payout);
  return use;
}

/** It is kept for every player, so a limit that is set at noon counts the morning too. */
export class Usage {
  /** The days that this batch has left behind, by starting a later one. */
  readonly ended: DayUsage[] = [];
  readonly #byPlayer = new Map<string, DayUsage[]>();

  /** Each account's latest day must be among these, after any earlier one. */
  constructor(stored: readonly DayUsage[]) {
    for (const day of stored) this.#keep(day);
  }

  of(playerId: string): DayUsage[] {
    return this.#byPlayer.get(playerId) ?? [];
  }

  latestDayOf({ playerId, currency }: Pick<DayUsage, 'playerId' | 'currency'>): DayUsage {
    const none = () => this.#keep({ playerId, currency, day: '', deposited: 0n, staked: 0n, returned: 0n });
    return this.of(playerId).findLast((day) => day.currency === currency) ?? none();
  }

  /** By currency. A stake counts as lost until it is settled, so open rounds cannot carry a player past a loss limit. */
  used(playerId: string, kind: LimitKind, since: string): Map<string, bigint> {
    const totals = new Map<string, bigint>();
    for (const { day, currency, deposited, staked, returned } of this.of(playerId)) {
      const units = { deposit: deposited, stake: staked, loss: staked - returned }[kind];
      if (day >= since) totals.set(currency, (totals.get(currency) ?? 0n) + units);
    }
    return totals;
  }

  lastBetAt(playerId: string): string | undefined {
    return this.of(playerId)
      .flatMap(({ lastBetAt }) => lastBetAt ?? [])
      .sort()
      .at(-1);
  }

  /** A player's events are never dated backwards, so only an account's latest day can change. */
  add(event: MoneyEvent): void {
    const { type, subject: playerId, time, data } = event;
    let day = this.latestDayOf({ playerId, currency: data.currency });
    if (day.day !== startOf('day', time)) {
      if (day.day !== '') this.ended.push(day);
      day = this.#keep({ ...day, day: startOf('day', time), deposited: 0n, staked: 0n, returned: 0n });
    }
    const { deposited, staked, returned } = useOf(event);
    day.deposited += deposited;
    day.staked += staked;
    day.returned += returned;
    if (type === 'croupier.bet.accepted.v1') day.lastBetAt = time;
  }

  #keep(day: DayUsage): DayUsage {
    this.#byPlayer.set(day.playerId, [...this.of(day.playerId), day]);
    return day;
  }
}
