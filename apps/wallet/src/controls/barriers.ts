/** Why the controls refuse a request, if they do. No control ever stands in the way of a withdrawal or a settlement. */
import { CONTROLS, FOR_EVER, HOUSE, type LimitKind, type Problem } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import { excludedUntil, limitsOf, type Standing } from './player-limits.js';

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

export function barrierToBet(standing: Standing, playerId: string, bet: Money & { game: string }): Problem | undefined {
  return (
    barrierToExtraStake(standing, playerId, bet) ?? suspension(standing, playerId, bet.game) ?? pace(standing, playerId)
  );
}

function exclusion({ controls }: Standing, playerId: string): Problem | undefined {
  const until = excludedUntil(controls, playerId);
  if (until === null) return undefined;
  return {
    code: 'self_excluded',
    detail: `the player is excluded ${until === FOR_EVER ? 'for ever' : `until ${until}`}`,
  };
}

/** Every limit must hold, so the stricter of the player's and the operator's wins. */
function limit(
  standing: Standing,
  playerId: string,
  kinds: LimitKind[],
  { amount, currency }: Money,
): Problem | undefined {
  const [tightest] = limitsOf(standing, playerId)
    .filter(
      (each) => each.currency === currency && kinds.includes(each.kind) && unitsOf(each.remaining) < unitsOf(amount),
    )
    .sort((a, b) => Number(unitsOf(a.remaining) - unitsOf(b.remaining)));
  if (!tightest) return undefined;
  const { remaining, setBy, kind, period } = tightest;
  const detail = `amount is more than the ${remaining} ${currency} left of the ${setBy}'s ${kind} limit for this ${period}`;
  return { code: 'limit_reached', field: 'amount', detail };
}

function suspension({ controls }: Standing, playerId: string, game: string): Problem | undefined {
  const suspended = (detail: string): Problem => ({ code: 'suspended', detail });
  if (controls.valueOf(HOUSE, CONTROLS.suspended)) return suspended('all betting is suspended');
  if (controls.valueOf(HOUSE, CONTROLS.gameSuspended(game))) return suspended(`${game} is suspended`);
  if (controls.valueOf(playerId, CONTROLS.suspended)) return suspended('the player is suspended');
  return undefined;
}

function pace({ controls, usage }: Standing, playerId: string): Problem | undefined {
  const minMs = Number(controls.valueOf(HOUSE, CONTROLS.minRoundMs));
  const last = minMs > 0 ? usage.lastBetAt(playerId) : undefined;
  const waitMs = last === undefined ? 0 : Date.parse(last) + minMs - Date.parse(controls.now);
  if (waitMs <= 0) return undefined;
  return {
    code: 'too_soon',
    detail: `rounds must start ${minMs} ms apart; wait ${waitMs} ms, and bet under a new key`,
  };
}
