import type { ServiceStarted } from '@croupier/contracts';
import type { Seen } from '../findings.js';
import type { PlayerState } from '../player/state.js';
import type { Results } from '../results.js';
import { orderFault } from '../stream-order.js';

/** Notes a service's start, and moves its stream on, which in the wallet is that of the house's other events. */
export function followStart(
  { heads, partial, shard }: PlayerState,
  { event, at }: Seen<ServiceStarted>,
  results: Results,
): void {
  const { source, subject, streamversion, time, data } = event;
  const head = heads[source];
  const message = orderFault(head ?? (partial ? { streamversion: streamversion - 1, time } : undefined), event);
  if (message !== undefined) results.findings.push({ code: 'stream_broken', message, at, playerId: subject });
  if (streamversion > (head?.streamversion ?? 0)) heads[source] = { streamversion, time };
  results.house.starts.push({ ...data, ...(shard && { shard }), time });
}
