import {
  type BetAccepted,
  FIRST_SHARD,
  type Inboxes,
  keyOf,
  type Problem,
  type Reply,
  type ReplyTo,
  type ServiceName,
  TableGame,
} from '@croupier/contracts';
import type { Outgoing } from './bus.js';
import { inParts } from './requester/reply-parts.js';
import { inboxOf, REPLIES } from './topics.js';

/** Without a shard, it goes to the sender's own. */
export function send<Service extends ServiceName>(
  service: Service,
  message: Inboxes[Service],
  shard?: number,
): Outgoing {
  return { topic: inboxOf(service, shard), key: keyOf(message), value: JSON.stringify(message) };
}

/**
 * Sends a bet whose stake has been taken on `shard` to where it is played: for a nonce, or for a seat at its table, which
 * is on the first shard.
 */
export function forwardBet(accepted: BetAccepted, shard: number, replyTo?: ReplyTo): Outgoing {
  const bet = { playerId: accepted.subject, accepted, replyTo };
  if (!accepted.data.shared) return send('seed-service', { type: 'bet-accepted.v1', ...bet });
  const seat = { table: TableGame.parse(accepted.data.game), shard: shard === FIRST_SHARD ? undefined : shard };
  return send('game-engine', { type: 'join-table.v1', ...seat, ...bet }, FIRST_SHARD);
}

/** Nothing, if nobody is waiting: timers send commands too. */
export function answer(replyTo: ReplyTo | undefined, value: unknown): Outgoing[] {
  return replyTo ? reply(replyTo, { value }) : [];
}

export function refuse(replyTo: ReplyTo | undefined, problem: Problem): Outgoing[] {
  return replyTo ? reply(replyTo, { problem }) : [];
}

function reply({ partition, id }: ReplyTo, body: Reply<unknown>): Outgoing[] {
  return inParts(id, JSON.stringify(body)).map(({ key, value }) => ({ topic: REPLIES, partition, key, value }));
}
