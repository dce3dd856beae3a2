import { callShard, Shard, type ShardMethod, UnusableLogError } from '@croupier/audit';
import { answerWith } from '@croupier/platform/threads';

export type ShardRequest = { method: ShardMethod; input: Parameters<typeof callShard>[2] };
export type ShardAnswer = { output: unknown } | { unusable: string };

const shard = new Shard();

answerWith(({ method, input }: ShardRequest): ShardAnswer => {
  try {
    return { output: callShard(shard, method, input) };
  } catch (error) {
    if (error instanceof UnusableLogError) return { unusable: error.message };
    throw error;
  }
});
