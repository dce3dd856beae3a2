import { onchainMines, onchainSeed } from '@croupier/fairness';
import type { Game, MinesCall } from '@croupier/onchain';
import type { Hex } from 'viem';

export interface Sight {
  /** The game in the last finalised block. */
  readonly final: Game;
  /** The game in the latest block. */
  readonly latest: Game;
  /** The latest block's time. */
  readonly now: bigint;
  readonly cells: number;
  /** Undefined if it is lost. */
  readonly secret: Hex | undefined;
}

/**
 * What the house owes a game now.
 *
 * Whatever tells of the board follows from `final` alone. An answer or a secret is public once it is sent, and a
 * reorganisation that undid the pick or the cash-out before it would leave the player to play on, knowing. `latest`
 * only says what has been done already.
 */
export function dutyOf({ final, latest, now, cells, secret }: Sight): MinesCall | undefined {
  const { id, pending, word } = final;
  if (latest.ending === null && now > latest.deadline) return { functionName: 'expire', args: [id] };
  if (secret === undefined || latest.secret !== null) return undefined;
  if (final.ending !== null) return { functionName: 'reveal', args: [id, secret] };

  const isUnanswered = latest.pending !== null && latest.opened.length === final.opened.length;
  if (pending === null || word === null || !isUnanswered) return undefined;
  const move = final.opened.length + 1;
  return onchainMines(onchainSeed(secret, word, id), cells, final.mines).includes(pending)
    ? { functionName: 'answerMine', args: [id, move, pending, secret] }
    : { functionName: 'answerSafe', args: [id, move, pending] };
}
