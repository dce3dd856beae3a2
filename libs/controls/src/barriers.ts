/** Why the controls refuse a request, if they do. No control ever stands in the way of a withdrawal or a settlement. */
import {
  brandOf,
  CONTROLS,
  controlsOfBrand,
  FOR_EVER,
  type HouseRules,
  type LimitKind,
  type Problem,
} from '@croupier/contracts';
import { decimalsOf, formatAmount, rateBetween, type RateTable, unitsOf, unitsWorth } from '@croupier/money';
import { excludedUntil, type Limit, limitsOf, type Standing } from './player-limits.js';
import type { Rates } from './rates.js';

interface Money {
  readonly amount: string;
  readonly currency: string;
}

export function barrierToDeposit(standing: Standing, playerId: string, money: Money): Problem | undefined {
  return exclusion(standing, playerId) ?? limit(standing, playerId, ['deposit'], money);
}

/** A switch lets an open round finish, doubles and all. The player's own protections hold even then. */
export function barrierToExtraStake(standing: Standing, playerId: string, money: Money): Problem | undefined {
  return exclusion(standing, playerId) ?? limit(standing, playerId, ['stake', 'loss'], money);
}

export function barrierToBet(
  standing: Standing,
  playerId: string,
  bet: Money & { game: string; freeRoundsId?: string },
  rules: HouseRules,
): Problem | undefined {
  return (
    // A free round costs the player nothing, so no limit counts it.
    (bet.freeRoundsId === undefined ? barrierToExtraStake(standing, playerId, bet) : exclusion(standing, playerId)) ??
    suspension(standing, playerId, bet.game, rules) ??
    overTopStake(standing.rates.table, bet, rules) ??
    pace(standing, playerId, rules)
  );
}

export function exclusion({ controls }: Pick<Standing, 'controls'>, playerId: string): Problem | undefined {
  const until = excludedUntil(controls, playerId);
  if (until === null) return undefined;
  return {
    code: 'self_excluded',
    detail: `the player is excluded ${until === FOR_EVER ? 'for ever' : `until ${until}`}`,
  };
}

function limit(standing: Standing, playerId: string, kinds: LimitKind[], money: Money): Problem | undefined {
  const limits = limitsOf(standing, playerId).filter(({ kind }) => kinds.includes(kind));
  return unratedLimit(limits, standing.rates, money) ?? overLimit(limits, standing.rates, money);
}

/** Money that cannot be counted against a limit would be a way around it. */
export function unratedLimit(limits: readonly Limit[], rates: Rates, { currency }: Money): Problem | undefined {
  const unrated = limits.find(
    (limit) =>
      !rateBetween(rates.table, currency, limit.currency) && !limits.some((other) => standsIn(other, limit, currency)),
  );
  if (!unrated) return undefined;
  const { setBy, kind, currency: limited } = unrated;
  const detail = `currency: the ${setBy}'s ${kind} limit is in ${limited}, and ${currency} has no rate to that and no such limit of its own`;
  return { code: 'limit_reached', field: 'currency', detail };
}

/** Every limit must hold, whatever its currency, so the stricter of the player's and the operator's wins. */
export function overLimit(limits: readonly Limit[], rates: Rates, { amount, currency }: Money): Problem | undefined {
  const [tightest] = limits
    .flatMap((limit) => {
      const cost = rates.convert(unitsOf(amount), currency, limit.currency);
      return cost?.gt(limit.left) ? { ...limit, share: limit.left.div(cost) } : [];
    })
    .sort((a, b) => a.share.compare(b.share));
  if (!tightest) return undefined;
  const { remaining, setBy, kind, period } = tightest;
  const detail = `amount is more than the ${remaining} ${tightest.currency} left of the ${setBy}'s ${kind} limit for this ${period}`;
  return { code: 'limit_reached', field: 'amount', detail };
}

/** Where there is no rate, a limit in the currency itself takes another's place. But a player cannot lift the operator's. */
function standsIn(own: Limit, other: Limit, currency: string): boolean {
  return own.currency === currency && own.kind === other.kind && (own.setBy === 'operator' || other.setBy === 'player');
}

function suspension({ controls }: Standing, playerId: string, game: string, rules: HouseRules): Problem | undefined {
  const suspended = (detail: string): Problem => ({ code: 'suspended', detail });
  const control = controlsOfBrand(controls.houseValueOf, brandOf(playerId));
  if (control(CONTROLS.suspended)) return suspended('all betting is suspended');
  if (control(CONTROLS.gameSuspended(game))) return suspended(`${game} is suspended`);
  if (rules.isExcluded) return suspended(`the profile excludes ${game}`);
  if (controls.valueOf(playerId, CONTROLS.suspended)) return suspended('the player is suspended');
  return undefined;
}

export function overTopStake(
  rates: RateTable | undefined,
  { amount, currency }: Money,
  { topStake: top }: HouseRules,
): Problem | undefined {
  if (!top) return undefined;
  const decimals = decimalsOf(amount);
  const most = unitsWorth(rates, top, { code: currency, decimals });
  if (most === undefined) {
    const detail = `currency: the profile's top stake is in ${top.currency}, and ${currency} has no rate to that`;
    return { code: 'stake_out_of_range', field: 'currency', detail };
  }
  if (unitsOf(amount) <= most) return undefined;
  const detail = `amount must be at most ${formatAmount(most, decimals)} ${currency}: the profile's top stake is ${top.amount} ${top.currency}`;
  return { code: 'stake_out_of_range', field: 'amount', detail };
}

function pace({ controls, usage }: Standing, playerId: string, { minRoundMs: minMs }: HouseRules): Problem | undefined {
  const last = minMs > 0 ? usage.lastBetAt(playerId) : undefined;
  const waitMs = last === undefined ? 0 : Date.parse(last) + minMs - Date.parse(controls.now);
  if (waitMs <= 0) return undefined;
  return {
    code: 'too_soon',
    detail: `rounds must start ${minMs} ms apart; wait ${waitMs} ms, and bet under a new key`,
  };
}
