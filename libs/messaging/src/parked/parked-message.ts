import { PlayerKey, type ServiceName, TraceId } from '@croupier/contracts';
import { z } from 'zod';
import type { Outgoing } from '../bus.js';
import { inboxOf } from '../topics.js';

const RETRY_REQUEST = /^\{"type":"retry-parked\.v1","digest":"([0-9a-f]{64})"\}$/;

const Clues = z.object({
  type: z.string().max(80).optional().catch(undefined),
  playerId: PlayerKey.optional().catch(undefined),
  replyTo: z.object({ traceId: TraceId }).optional().catch(undefined),
});

export interface Clues {
  type?: string;
  playerId?: string;
  traceId?: string;
}

/** Whatever can be read of a message that may be malformed. */
export function cluesIn(value: string): Clues {
  try {
    const { type, playerId, replyTo } = Clues.parse(JSON.parse(value));
    return { type, playerId, traceId: replyTo?.traceId };
  } catch {
    return {};
  }
}

/** It only names the message, which stays in its table until the service has handled it. */
export function retryRequest(
  service: ServiceName,
  { digest, playerId }: { digest: string } & Clues,
  shard?: number,
): Outgoing {
  return {
    topic: inboxOf(service, shard),
    key: playerId ?? digest,
    value: JSON.stringify({ type: 'retry-parked.v1', digest }),
  };
}

export function digestToRetry(value: string): string | undefined {
  return RETRY_REQUEST.exec(value)?.[1];
}
