/** The published scheme, written again with Node's crypto and none of the project's code. */
import { createHash, createHmac } from 'node:crypto';

export const sha256 = (text) => createHash('sha256').update(text).digest('hex');

export function bytesOf(serverSeed, { clientSeed, nonce }, length) {
  const blocks = Array.from({ length: Math.ceil(length / 32) }, (_, block) =>
    createHmac('sha256', serverSeed).update(`${clientSeed}:${nonce}:${block}`).digest(),
  );
  return Buffer.concat(blocks).subarray(0, length);
}

const below = (bytes, cursor, bound) => Number((BigInt(bytes.readUInt32BE(4 * cursor)) * BigInt(bound)) >> 32n);

export function drawOf(serverSeed, round) {
  if (round.game === 'dice') return { roll: (below(bytesOf(serverSeed, round, 4), 0, 10_001) / 100).toFixed(2) };
  const { size, mines } = round.params;
  const bytes = bytesOf(serverSeed, round, 4 * mines);
  let pool = [...Array(size * size).keys()];
  return {
    mines: Array.from({ length: mines }, (_, cursor) => {
      const tile = pool[below(bytes, cursor, pool.length)];
      pool = pool.filter((other) => other !== tile);
      return tile;
    }),
  };
}
