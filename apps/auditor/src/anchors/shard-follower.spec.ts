import { NoteKey } from '@croupier/fairness';
import { base64, proofOf, Signer } from '../../../../test/support/signed-log.js';
import { ShardFollower } from './shard-follower.js';

const TOP = new Signer();
const leaves = (count, name = 'a') => Array.from({ length: count }, (_, i) => `${name}${i}`);

/** A shard whose first five events are anchored. */
async function anchored() {
  const shard = {
    lines: leaves(5),
    signer: TOP.named(`${TOP.name}/shard-2`),
    at: '2026-01-01T00:00:00.000Z',
    isUp: true,
  };
  const log = {
    head: async () => (shard.isUp ? { note: shard.signer.note(shard.lines, shard.at) } : undefined),
    consistency: async (from, to) => base64(proofOf(from, shard.lines.slice(0, to))),
  };
  const keys = [NoteKey.parse(TOP.key)];
  const first = new ShardFollower(2, keys, log);
  await first.look();
  // As the next signer would.
  const follower = new ShardFollower(2, keys, log, first.take());
  return async (change) => {
    Object.assign(shard, change);
    return [(await follower.look())?.code, follower.take()?.size];
  };
}

test('a shard is anchored when it has grown, and every ten minutes while it has not', async () => {
  const after = await anchored();
  expect(await after({ at: '2026-01-01T00:09:59.000Z' })).toEqual([undefined, undefined]);
  expect(await after({ at: '2026-01-01T00:10:00.000Z' })).toEqual([undefined, 5]);
  expect(await after({ lines: leaves(9), isUp: false })).toEqual([undefined, undefined]);
  expect(await after({ isUp: true })).toEqual([undefined, 9]);
  expect(await after({})).toEqual([undefined, undefined]);
});

test.each([
  ['has gone back', 'log_rewritten', { lines: leaves(4) }],
  ['has other events', 'log_rewritten', { lines: leaves(5, 'b') }],
  ['has grown from other events', 'log_rewritten', { lines: leaves(9, 'b') }],
  ['has become another log', 'log_rewritten', { lines: leaves(9), signer: TOP.named('other/shard-2') }],
  ['signs as another shard', 'signature_invalid', { lines: leaves(9), signer: TOP.named(`${TOP.name}/shard-3`) }],
  [
    'signs with another key',
    'signature_invalid',
    { lines: leaves(9), signer: new Signer('22'.repeat(32), `${TOP.name}/shard-2`) },
  ],
])('a shard that %s is a finding, and is not anchored', async (_, code, change) => {
  expect(await (await anchored())(change)).toEqual([code, undefined]);
});

test('a shard that admits to a restore is anchored, and cannot go back to its old origin', async () => {
  const after = await anchored();
  const restored = (size) => TOP.named(`${TOP.name}/shard-2~after-${size}-0123abcd`);
  expect(await after({ lines: leaves(3), signer: restored(3) })).toEqual([undefined, 3]);
  expect(await after({ lines: leaves(9), signer: TOP.named(`${TOP.name}/shard-2`) })).toEqual([
    'log_rewritten',
    undefined,
  ]);
  expect(await (await anchored())({ lines: leaves(9, 'b'), signer: restored(7) })).toEqual(['log_rewritten', 9]);
});
