import { FIRST_SHARD, type Move, NO_SUCH_ROUND } from '@croupier/contracts';
import { type Outgoing, refuse, send } from '@croupier/messaging';

/**
 * For a move whose round is not on this shard. A player's own rounds are on the player's shard and the tables are on
 * the first, and a move does not say which it is for. So it goes once to the other of the two.
 */
export function passOn(move: Move, here: number): Outgoing[] {
  const other = here === FIRST_SHARD ? (move.shard ?? FIRST_SHARD) : FIRST_SHARD;
  if (other === here || move.isPassedOn) return refuse(move.replyTo, NO_SUCH_ROUND);
  return [send('game-engine', { ...move, isPassedOn: true }, other)];
}
