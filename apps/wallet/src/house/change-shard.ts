import { fieldProblem, HOUSE_STREAM, type MessageOf, type ShardWeight } from '@croupier/contracts';
import { answer, type Outgoing, refuse } from '@croupier/messaging';
import { KEY_REUSED } from '../ledger/refusals.js';
import type { Wallets } from '../ledger/wallets.js';

export function changeShard(wallets: Wallets, { change, replyTo }: MessageOf<'change-shard.v1'>): Outgoing[] {
  const { changeId, shard, weight } = change;
  const answered = answer(replyTo, { shard, weight } satisfies ShardWeight);
  const earlier = wallets.changeOf(changeId);
  if (earlier) {
    const isSame = 'weight' in earlier.data && earlier.data.shard === shard && earlier.data.weight === weight;
    return isSame ? answered : refuse(replyTo, KEY_REUSED);
  }
  const { shards } = wallets.house;
  if (shard > shards.size + 1) return refuse(replyTo, fieldProblem('number', `the next shard is ${shards.size + 1}`));
  if (weight === 0 && [...shards.values()].every((other) => other.shard === shard || other.weight === 0)) {
    return refuse(replyTo, fieldProblem('weight', 'cannot be 0, since no other shard takes new players'));
  }
  wallets.record(HOUSE_STREAM, { type: 'croupier.shard.changed.v1', data: change });
  return answered;
}
