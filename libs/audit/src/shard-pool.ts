import type { Shard } from './shard.js';

export type ShardMethod = 'read' | 'check' | 'overdue' | 'load' | 'save';
type Input<Method extends ShardMethod> = Parameters<Shard[Method]>[0];
type Output<Method extends ShardMethod> = ReturnType<Shard[Method]>;

/** A shard, wherever it runs. It answers in the order that it is asked. */
export type ShardPort = <Method extends ShardMethod>(method: Method, input: Input<Method>) => Promise<Output<Method>>;

export function callShard<Method extends ShardMethod>(
  shard: Shard,
  method: Method,
  input: Input<Method>,
): Output<Method> {
  return (shard[method] as (input: Input<Method>) => Output<Method>).call(shard, input);
}

export function inThisThread(shard: Shard): ShardPort {
  return (method, input) => Promise.resolve().then(() => callShard(shard, method, input));
}

/** FNV-1a. A player has one shard for the whole of a run. */
export function shardOf(playerId: string, shards: number): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < playerId.length; i++) hash = Math.imul(hash ^ playerId.charCodeAt(i), 0x01000193);
  return (hash >>> 8) % shards;
}

/** Enough to keep a shard busy while its next batch is read, and no more. */
const MAX_WAITING_FOR_EACH = 3;

/** Shares players among shards, and keeps the reader from running far ahead of them. */
export class ShardPool {
  readonly #running = new Set<Promise<void>>();
  #failure?: { error: unknown };

  constructor(readonly shards: readonly ShardPort[]) {}

  indexOf(playerId: string): number {
    return shardOf(playerId, this.shards.length);
  }

  of(playerId: string): ShardPort {
    return this.shards[this.indexOf(playerId)] as ShardPort;
  }

  track(work: Promise<void>): void {
    const tracked = work
      .catch((error: unknown) => void (this.#failure ??= { error }))
      .finally(() => this.#running.delete(tracked));
    this.#running.add(tracked);
  }

  /** Waits until there is room for more work, or with `all`, until none is left. Throws what any of it threw. */
  async settle({ all = false } = {}): Promise<void> {
    const allowed = all ? 0 : MAX_WAITING_FOR_EACH * this.shards.length;
    while (this.#running.size > allowed) await Promise.race(this.#running);
    if (this.#failure) throw this.#failure.error;
  }
}
