import type { GameAction, RoundEvent, TableEvent } from '@croupier/contracts';
import { msg } from '../../language/messages.js';
import { money, times } from '../../ui/format.js';
import { END_REASONS, nameOfMove, STATUSES } from '../names.js';

/** Its details are as the API has them. */
function nameOf({ type, ...details }: GameAction): string {
  return [nameOfMove(type), ...Object.entries(details).map(([name, value]) => `${name} ${String(value)}`)].join(', ');
}

export function describeEvent({ type, data }: RoundEvent | TableEvent, currency: string): string {
  switch (type) {
    case 'croupier.round.started.v1':
      return msg('Started with {amount}', { amount: money(data.amount, currency) });
    case 'croupier.action.taken.v1':
      return msg('{by, select, autobet {{move} (autobet)} idle {{move} (idle)} other {{move}}}', {
        by: data.by,
        move: nameOf(data.action),
      });
    case 'croupier.stake.requested.v1':
      return msg('{move} asks for {amount} more', { move: nameOf(data.action), amount: money(data.amount, currency) });
    case 'croupier.action.refused.v1':
      return msg('{move} was refused: {reason}', { move: nameOf(data.action), reason: data.problem.detail });
    case 'croupier.bytes.received.v1':
      return msg('The stream grew to {length, number} bytes', { length: data.length });
    case 'croupier.round.interrupted.v1':
      return msg('Interrupted by the house: {reason}', { reason: data.reason });
    case 'croupier.round.ended.v1':
    case 'croupier.seat.ended.v1':
      return msg('{outcome} at {multiplier}, paying {amount}', {
        outcome: STATUSES[data.outcome],
        multiplier: times(data.multiplier),
        amount: money(data.payout, currency),
      });
    case 'croupier.table.opened.v1':
      return msg('The table opened round {number, number}', { number: data.number });
    case 'croupier.seat.taken.v1':
      return msg('Seated with {amount}', { amount: money(data.amount, currency) });
    case 'croupier.seat.refused.v1':
      return msg('Refunded as {reason}', { reason: END_REASONS[data.reason] });
    case 'croupier.table.started.v1':
      return msg('Betting closed');
    case 'croupier.climb.marked.v1':
      return msg('Climbed to {multiplier}', { multiplier: times(data.multiplier) });
    case 'croupier.table.interrupted.v1':
      return msg('An outage interrupted the round');
    case 'croupier.table.ended.v1':
      return msg("The table's round ended at {multiplier}", { multiplier: times(data.point) });
  }
}
