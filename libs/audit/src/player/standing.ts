/** Follows a player's controls and their use of limits, and judges each stake by the wallet's own rules. */
import {
  Amount,
  type BetAccepted,
  type ControlChanged,
  CONTROLS,
  CurrencyCode,
  isMoneyEvent,
  isPlayerLimit,
  LimitKind,
  LimitPeriod,
  LimitSetter,
  type MoneyEvent,
  type PlayerEvent,
} from '@croupier/contracts';
import {
  type Control,
  controlAfter,
  Controls,
  earliestDay,
  exclusion,
  type Limit,
  limitsOf,
  overLimit,
  Rates,
  startOf,
  unratedLimit,
  Usage,
  useOf,
} from '@croupier/controls';
import { decimalsOf, type RateTable } from '@croupier/money';
import { z } from 'zod';
import type { Finding } from '../findings.js';
import { houseBarrier } from '../house/check-house-controls.js';
import { HouseAt, type HouseState } from '../house/state.js';

/** In units. */
interface Day {
  readonly day: string;
  readonly currency: string;
  readonly decimals: number;
  staked: string;
  returned: string;
}

export interface StandingState {
  controls: Control[];
  /** Those that a limit may still count, oldest first. A limit that is set at noon counts the morning too. */
  days: Day[];
  /** If the stream's start was not read: the day of the first event that was. */
  readonly knownSince?: string;
  /** The latest date that the wallet's next event may take over in place of its clock's. */
  notBefore: string;
}

type Stake = Extract<MoneyEvent, { type: 'croupier.bet.accepted.v1' | 'croupier.stake.added.v1' }>;

const LimitName = z.tuple([z.literal('limits'), CurrencyCode, LimitKind, LimitPeriod, LimitSetter]);

/** Otherwise the event may have taken over an earlier one's date, which a clock that ran ahead gave it. */
export const isClockKnownAt = (time: string, standing?: Pick<StandingState, 'notBefore'>) =>
  time > (standing?.notBefore ?? '');

export function followStanding(
  player: { standing?: StandingState },
  event: PlayerEvent,
  house: HouseState,
): Finding | undefined {
  const { time } = event;
  const isOfWallet = event.source === '/croupier/wallet';
  if (!isOfWallet && (event.type !== 'croupier.stake.requested.v1' || !player.standing)) return undefined;
  // The event before this one may have had the same date.
  const late = event.streamversion > 1 ? { knownSince: startOf('day', time), notBefore: time } : undefined;
  const state = (player.standing ??= { controls: [], days: [], notBefore: '', ...late });

  let finding: Finding | undefined;
  if (event.type === 'croupier.control.changed.v1') finding = keepControl(state, event);
  if (event.type === 'croupier.bet.accepted.v1' || event.type === 'croupier.stake.added.v1') {
    const barrier = barrierTo(state, event, new HouseAt(house, event.subject, time, isClockKnownAt(time, state)));
    if (barrier !== undefined) finding = { code: 'control_ignored', message: `the stake was taken, but ${barrier}` };
  }
  if (isOfWallet && isMoneyEvent(event)) count(state, event);
  if (time > state.notBefore) state.notBefore = time;
  return finding;
}

function keepControl(state: StandingState, event: ControlChanged): Finding | undefined {
  const { control: name, old, new: value } = event.data;
  if (isPlayerLimit(name)) {
    const isLimit = [old, value].every((each) => Amount.nullable().safeParse(each).success);
    if (!isLimit || !LimitName.safeParse(name.split('/')).success)
      return { code: 'malformed_event', message: `${name} is no limit, or is not set to an amount` };
  } else if (name !== CONTROLS.excludedUntil && name !== CONTROLS.suspended) return undefined;
  state.controls = [...state.controls.filter(({ control }) => control !== name), controlAfter(event)];
  return undefined;
}

function count(state: StandingState, event: MoneyEvent): void {
  const { staked, returned } = useOf(event);
  if (staked === 0n && returned === 0n) return;
  const [day, { data }] = [startOf('day', event.time), event];
  let sums = state.days.findLast((each) => each.day === day && each.currency === data.currency);
  if (!sums) {
    // By the last day of play, and not by this one, to which a clock may have jumped by mistake.
    const last = state.days.findLast((each) => each.day < day)?.day;
    const since = last === undefined ? '' : earliestDay(`${last}T00:00:00.000Z`);
    const decimals = decimalsOf('stake' in data ? data.stake : data.amount);
    sums = { day, currency: data.currency, decimals, staked: '0', returned: '0' };
    state.days = [...state.days.filter((each) => each.day >= since), sums];
  }
  if (staked > 0n) sums.staked = String(BigInt(sums.staked) + staked);
  if (returned > 0n) sums.returned = String(BigInt(sums.returned) + returned);
}

/** A switch lets an open round finish, doubles and all. */
function barrierTo(state: StandingState, stake: Stake, house: HouseAt): string | undefined {
  const bet = stake.type === 'croupier.bet.accepted.v1' ? (stake satisfies BetAccepted).data : undefined;
  const ofHouse = bet && houseBarrier(house, bet);
  if (ofHouse !== undefined || state.controls.length === 0) return ofHouse;

  const controls = new Controls(state.controls, stake.time);
  const excluded = exclusion({ controls }, stake.subject);
  if (excluded) return excluded.detail;
  if (bet && controls.valueOf(stake.subject, CONTROLS.suspended)) return 'the player is suspended';
  if (bet?.freeRoundsId !== undefined) return undefined;
  const barriers = house.rates.map((table) => limitBarrier(state, stake, controls, table, house.hasAllRates));
  return barriers.includes(undefined) ? undefined : barriers[0];
}

function limitBarrier(
  { days, knownSince, notBefore, controls: set }: StandingState,
  { subject: playerId, time, data: money }: Stake,
  controls: Controls,
  table: RateTable | undefined,
  hasAllRates: boolean,
): string | undefined {
  const decimals = new Map(days.map((day) => [day.currency, day.decimals]));
  for (const control of set) {
    const amount = controls.inForce(control);
    if (typeof amount === 'string') decimals.set(control.control.split('/')[1] ?? '', decimalsOf(amount));
  }
  const rates = new Rates(table, decimals.set(money.currency, decimalsOf(money.amount)));
  const isClockKnown = isClockKnownAt(time, { notBefore });
  const usage = new (isClockKnown ? Usage : LeastUsage)(
    days.map((day) => ({
      ...day,
      playerId,
      deposited: 0n,
      staked: BigInt(day.staked),
      returned: BigInt(day.returned),
    })),
  );
  const limits = limitsOf({ controls, usage, rates }, playerId).filter(({ kind }) => kind !== 'deposit');

  // Stakes that replay has not seen can only add to what was used, but wins that it cannot count take from a loss.
  const seesEveryWin = ({ period, currency }: Limit) =>
    (knownSince === undefined || (isClockKnown && knownSince < startOf(period, time))) &&
    (hasAllRates ||
      days.every((day) => day.day < startOf(period, time) || rates.convert(0n, day.currency, currency) !== undefined));
  const provable = limits.filter((limit) => limit.kind === 'stake' || seesEveryWin(limit));
  const unrated = hasAllRates && knownSince === undefined ? unratedLimit(limits, rates, money) : undefined;
  return (unrated ?? overLimit(provable, rates, money))?.detail;
}

/**
 * For a stake that took over an earlier event's date. The wallet's clock may then have been behind that date, in an
 * earlier period, whose wins it counted too.
 */
class LeastUsage extends Usage {
  override used(playerId: string, kind: LimitKind, since: string): Map<string, bigint> {
    const least = super.used(playerId, kind, since);
    for (const { day } of this.of(playerId).filter((each) => each.day < since)) {
      for (const [currency, units] of super.used(playerId, kind, day)) {
        if (units < (least.get(currency) ?? 0n)) least.set(currency, units);
      }
    }
    return least;
  }
}
