import {
  CONTROLS,
  isPlayerLimit,
  type LimitKind,
  type LimitPeriod,
  type LimitSetter,
  type PlayerLimits,
} from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import type { Controls } from './controls.js';
import { startOf, type Usage } from './usage.js';

export interface Standing {
  readonly controls: Controls;
  readonly usage: Usage;
}

/** The limits in force on a player, with what is left under each. */
export function limitsOf({ controls, usage }: Standing, playerId: string): PlayerLimits['limits'] {
  return controls.of(playerId).flatMap((control) => {
    const amount = controls.inForce(control);
    if (!isPlayerLimit(control.control) || typeof amount !== 'string') return [];
    const [, currency, kind, period, setBy] = control.control.split('/') as [
      string,
      string,
      LimitKind,
      LimitPeriod,
      LimitSetter,
    ];
    const left = unitsOf(amount) - usage.used(playerId, currency, kind, startOf(period, controls.now));
    const remaining = formatAmount(left > 0n ? left : 0n, decimalsOf(amount));
    const looser = typeof control.new === 'string' ? control.new : null;
    const waits = controls.isPending(control) && looser !== amount;
    return {
      kind,
      period,
      currency,
      setBy,
      amount,
      remaining,
      pending: waits ? { amount: looser, effectiveAt: control.effectiveAt } : null,
    };
  });
}

export function excludedUntil(controls: Controls, playerId: string): string | null {
  const until = controls.valueOf(playerId, CONTROLS.excludedUntil);
  return typeof until === 'string' && until > controls.now ? until : null;
}

export function showLimits(standing: Standing, playerId: string): PlayerLimits {
  const { controls } = standing;
  const suspended = controls.valueOf(playerId, CONTROLS.suspended) === true;
  return { suspended, excludedUntil: excludedUntil(controls, playerId), limits: limitsOf(standing, playerId) };
}
