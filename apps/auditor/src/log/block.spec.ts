import { toCloudEvent } from '@croupier/contracts';
import { Frontier } from '@croupier/fairness';
import { createHash } from 'node:crypto';
import { Block, packBlocks } from './block.js';
import { unpackLines } from './packed-lines.js';

function fullBlocks(count, textOf) {
  const frontier = new Frontier();
  return Array.from({ length: count }, (_, number) => {
    const block = new Block(frontier);
    while (!block.isFull) {
      const record = { type: 'any', subject: 'ada', time: '', streamversion: 1, data: textOf(frontier.size) };
      block.add({ event: toCloudEvent('wallet', record), playerId: 'ada', roundId: `round ${number}` });
    }
    return block.end(`time ${number}`);
  });
}

test('blocks that compress well are stored as one, under the last checkpoint', async () => {
  const blocks = fullBlocks(5, () => 'x'.repeat(20_000));
  const [joined, rest, ...more] = await packBlocks(blocks);
  expect(joined).toMatchObject({ start: 0, size: blocks[3].size, root: blocks[3].root, completeAt: 'time 3' });
  expect([...joined.mentions]).toEqual(['round 0', 'round 1', 'round 2', 'round 3']);
  expect(await unpackLines(joined.packed)).toEqual(
    blocks.slice(0, 4).flatMap(({ lines }) => String(lines).split('\n').slice(1)),
  );
  expect([rest.start, more]).toEqual([joined.size, []]);
});

test('blocks that do not stay apart, so that each still fits a message', async () => {
  const noise = (index) => createHash('shake256', { outputLength: 15_000 }).update(String(index)).digest('base64');
  const stored = await packBlocks(fullBlocks(3, noise));
  expect(stored.map(({ packed }) => packed.toString('base64').length < 600_000)).toEqual([true, true, true]);
});
