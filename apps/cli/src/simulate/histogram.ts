import { bandEdge, type Tally } from '@croupier/games';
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

export function histogramOf({ bands, rounds: all }: Tally): Bucket[] {
  const edge = (band: number) => bandEdge(band).toLocaleString('en', { useGrouping: false });
  return bands.map(({ rounds, paid }, band) => ({
    from: edge(Math.max(0, band - 1)),
    below: band === 0 ? null : edge(band),
    rounds,
    share: (rounds / all).toFixed(10),
    return: (paid / all).toFixed(10),
  }));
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
