import { createHash, createHmac } from 'node:crypto';

/** The published scheme, written again with Node's crypto and none of the project's code. */
export const previousOf = (hash) => createHash('sha256').update(hash).digest('hex');

export function pointFrom(hash, salt, game = 'crash') {
  const word = createHmac('sha256', hash).update(salt).digest().readUInt32BE(0);
  return Math.max(100, Math.floor((2 ** 32 / (word + 1)) * (game === 'crash' ? 0.99 : 0.98) * 100)) / 100;
}

/** A salt under which each hash's point lies in its range. Only a house that chooses its own salt can do this. */
export function saltFor(hashes, ranges, game = 'crash') {
  for (let salt = 0; ; salt++) {
    const fits = ([low, high], i) =>
      pointFrom(hashes[i], `${salt}`, game) >= low && pointFrom(hashes[i], `${salt}`, game) <= high;
    if (ranges.every(fits)) return `${salt}`;
  }
}

/** When Crash's curve first shows a multiplier. */
export const msTo = (multiplier) => Math.ceil(Math.log(multiplier) / 0.00006);
