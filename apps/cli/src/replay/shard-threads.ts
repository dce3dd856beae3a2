import { type ShardPort, UnusableLogError } from '@croupier/audit';
import { Thread } from '@croupier/platform/threads';
import type { ShardAnswer, ShardRequest } from './shard.worker.js';

export function startShards(count: number): { shards: ShardPort[]; stop: () => Promise<unknown> } {
  const script = new URL('./shard.worker.js', import.meta.url);
  const threads = Array.from({ length: count }, () => new Thread<ShardRequest, ShardAnswer>(script));
  const portOf = (thread: Thread<ShardRequest, ShardAnswer>) =>
    (async (method, input) => {
      const answer = await thread.ask({ method, input });
      if ('unusable' in answer) throw new UnusableLogError(answer.unusable);
      return answer.output;
    }) as ShardPort;
  return { shards: threads.map(portOf), stop: () => Promise.all(threads.map((thread) => thread.stop())) };
}
