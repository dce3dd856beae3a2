import { UsageError } from '@croupier/errors';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const TRIES = 120;
const RETRY_MS = 500;

const countFile = (folder: string) => join(folder, 'shards');

/** A shard's players never move, so a folder can gain shards and never lose one. */
export function shardsToStart(folder: string, wanted?: number): number {
  const had = existsSync(countFile(folder)) ? Number(readFileSync(countFile(folder), 'utf8')) || 1 : 1;
  if (wanted !== undefined && wanted < had) {
    throw new UsageError(`--shards ${wanted}: ${folder} has ${had} shards, and a shard cannot be taken away`);
  }
  return wanted ?? had;
}

export function keepShardCount(folder: string, count: number): void {
  if (count > 1) writeFileSync(countFile(folder), `${count}\n`);
}

/** Adds a running shard to the deployment. One that it has already keeps its weight. */
export async function enlistShard(
  { url, operatorKey }: { url: string; operatorKey: string },
  shard: number,
  weight: number,
): Promise<void> {
  const headers = {
    // A key may be a list, while it is being rotated.
    authorization: `Bearer ${operatorKey.trim().split(/\s+/)[0]}`,
    'content-type': 'application/json',
    'idempotency-key': `cluster-${crypto.randomUUID()}`,
  };
  for (let tries = 1; ; tries++) {
    const response = await fetch(`${url}/v1/shards`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ shard, weight }),
    });
    const text = await response.text();
    if (response.status === 201 || text.includes('exists already')) return;
    if (![202, 503].includes(response.status) || tries === TRIES)
      throw new UsageError(`shard ${shard} was not added: ${text}`);
    await sleep(RETRY_MS);
  }
}
