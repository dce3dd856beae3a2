import { fieldProblem, type GameAction, type Play, type Problem } from '@croupier/contracts';

/**
 * Why an action on a bet at a table must not become a message, if it must not. One that came too early could otherwise
 * be delivered again later, and take effect after it was refused.
 */
export function cashOutFault(play: Play, step: number, { type, ...rest }: GameAction): Problem | undefined {
  const [stray] = Object.keys(rest);
  if (type !== 'cashout') return fieldProblem('type', 'must be "cashout"');
  if (stray !== undefined) return fieldProblem(stray.slice(0, 64), 'is not a known field');
  const isRepeat = step < play.step;
  if (isRepeat || play.actions.length > 0) return undefined;
  if (play.endedAt !== null) return { code: 'round_ended', detail: 'the round takes no more actions' };
  const why = play.table?.game === 'crash' ? 'cash-outs start at 1.01' : 'this game takes no cash-outs';
  return { code: 'illegal_action', field: 'type', detail: `type: ${why}` };
}
