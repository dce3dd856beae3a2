import { UsageError } from '@croupier/errors';
import { nameForShard } from '@croupier/settings';
import { shardsIn } from '@croupier/wallet';
import type { Stores } from './stores.js';

/** A command that covers the deployment must not pass for having done so when it has missed a shard. */
export async function requireAllOf(stores: Stores, given: readonly number[]): Promise<void> {
  const missing = (await shardsIn(stores.of('wallet'))).find((shard) => !given.includes(shard));
  if (missing === undefined) return;
  throw new UsageError(
    `the deployment also has shard ${missing}: set ${nameForShard(missing, 'DATABASE_URL')}, or name one shard with --shard`,
  );
}
