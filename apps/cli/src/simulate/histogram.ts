import type { Ending } from '@croupier/games';
import { columns } from '../terminal.js';

const BAR_WIDTH = 30;

/** Rounds whose multiplier is from `from` and under `below`. The first bucket, with no `below`, is the lost rounds. */
export interface Bucket {
  from: string;
  below: string | null;
  rounds: number;
  share: string;
  /** What they paid, for each unit staked in the whole simulation. */
  return: string;
}

/** The steps go 1, 2, 5, 10, 20 … as far as the largest win. `endings` are in order of multiplier. */
export function histogramOf(endings: readonly Ending[], rounds: number): Bucket[] {
  const bucket = (from: number, below: number | null): Bucket => {
    const inside = endings.filter(({ multiplier: m }) => (below === null ? m === 0 : m > 0 && m >= from && m < below));
    const count = inside.reduce((total, ending) => total + ending.rounds, 0);
    const paid = inside.reduce((total, ending) => total + ending.rounds * ending.multiplier, 0);
    const text = (edge: number) => BigInt(edge).toString();
    const [share, returned] = [(count / rounds).toFixed(10), (paid / rounds).toFixed(10)];
    return { from: text(from), below: below === null ? null : text(below), rounds: count, share, return: returned };
  };
  const buckets = [bucket(0, null)];
  for (let [from, step] = [0, 0]; from <= (endings.at(-1)?.multiplier ?? 0); step++) {
    const below = ([1, 2, 5][step % 3] ?? 1) * 10 ** Math.floor(step / 3);
    buckets.push(bucket(from, below));
    from = below;
  }
  return buckets;
}

/** The bars are to a logarithmic scale, or the rare wins would not show. */
export function histogramLines(buckets: readonly Bucket[]): string[] {
  const most = Math.max(...buckets.map(({ rounds }) => rounds));
  const percent = (share: string) => `${(100 * Number(share)).toFixed(4)}%`;
  const rows = buckets.map(({ from, below, rounds, ...shares }) => [
    below === null ? 'nothing' : from === '0' ? 'under x1' : `x${from} to under x${below}`,
    rounds.toLocaleString('en'),
    percent(shares.share),
    percent(shares.return),
    '#'.repeat(Math.ceil((BAR_WIDTH * Math.log1p(rounds)) / Math.log1p(most))).padEnd(BAR_WIDTH),
  ]);
  return columns([['win', 'rounds', 'share', 'return', 'rounds, log scale'.padEnd(BAR_WIDTH)], ...rows], 'right');
}
