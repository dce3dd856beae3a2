/** Sums over rounds. They add up the same in any order, so threads and later runs can share the work. */
import type { GameTotals } from '@croupier/contracts';
import { expectationOf } from '@croupier/games';
import { unitsOf } from '@croupier/money';
import { addBiasTotals, type BiasTotals, noBiasTotals } from './bias/tests.js';
import type { PlayedRound } from './round/replay-stream.js';

export const DRAW_BINS = 32;

export interface Totals {
  events: number;
  rounds: number;
  /** Settled, replayed and checked against the revealed seed, with no finding, and not `houseSeeded`. */
  verified: number;
  /** The same, but on a client seed that the house chose. With both seeds in its hands, it could pick the results. */
  houseSeeded: number;
  /** Of the verified: those on a client seed of the player's own, and not signed. */
  seededUnsigned: number;
  /** Of the verified: those for which replay did not see who chose the client seed. Any may be house-seeded. */
  unattributed: number;
  /** Settled, with the bet and every move signed by the player, whether or not the seed is revealed yet. */
  signed: number;
  /** Settled and replayed with no finding; the bytes can be checked once the seed is revealed. */
  awaitingReveal: number;
  /** Not yet settled. */
  inPlay: number;
  voids: number;
  /** Ended by the house before their idle time. */
  interrupted: number;
  /** Rounds by their first float, in equal bins from 0 to 1. */
  readonly draws: number[];
  readonly games: GameTotals[];
  readonly bias: BiasTotals;
  /** The time of each service's latest event, on the first shard. */
  readonly latest: Partial<Record<string, string>>;
}

const NO_COUNTS = {
  events: 0,
  rounds: 0,
  verified: 0,
  houseSeeded: 0,
  seededUnsigned: 0,
  unattributed: 0,
  signed: 0,
  awaitingReveal: 0,
  inPlay: 0,
  voids: 0,
  interrupted: 0,
};
const COUNTS = Object.keys(NO_COUNTS) as (keyof typeof NO_COUNTS)[];

export function noTotals(): Totals {
  return { ...NO_COUNTS, draws: Array<number>(DRAW_BINS).fill(0), games: [], bias: noBiasTotals(), latest: {} };
}

/** Saved totals may leave out a count that is zero. Those without `unattributed` never asked who chose a client seed. */
export function readTotals(saved: Partial<Totals> | null | undefined): Totals {
  return { ...noTotals(), unattributed: saved?.verified ?? 0, ...saved };
}

export function addTotals(totals: Totals, more: Totals): void {
  for (const name of COUNTS) totals[name] += more[name];
  for (const [bin, rounds] of more.draws.entries()) totals.draws[bin] = (totals.draws[bin] ?? 0) + rounds;
  for (const game of more.games) addGame(totals, game);
  addBiasTotals(totals.bias, more.bias);
  for (const [source, time] of Object.entries(more.latest)) noteTime(totals, source, time ?? '');
}

export function noteTime({ latest }: Totals, source: string, time: string): void {
  if (time > (latest[source] ?? '')) latest[source] = time;
}

export function countRound(
  totals: Totals,
  { round, risk, value }: PlayedRound,
  expected = expectationOf(round.terms, round.params),
): void {
  const { terms, ending, bytes, totalStake } = round;
  const bin = Math.floor(((bytes[0] ?? 0) * DRAW_BINS) / 256);
  totals.draws[bin] = (totals.draws[bin] ?? 0) + 1;
  if (ending?.outcome !== 'settled') return;

  const { rtp, variance, capLoss, capGain, needsSkill } = expected;
  const staked = Number(totalStake) / Math.max(1, Number(unitsOf(terms.amount)));
  const actual = 1 + value - staked;
  addGame(totals, {
    game: terms.game,
    rounds: 1,
    actual,
    exact: rtp,
    variance: variance + risk.variance,
    capLoss,
    capGain,
    needsSkill,
    largestWin: Math.max(actual, risk.largestAtStake),
    largestLoss: Math.max(staked, risk.largestAtStake),
  });
}

export function addGame({ games }: Pick<Totals, 'games'>, more: GameTotals): void {
  const totals = games.find(({ game }) => game === more.game);
  if (!totals) return void games.push({ ...more });
  totals.rounds += more.rounds;
  totals.actual += more.actual;
  totals.exact += more.exact;
  totals.variance += more.variance;
  totals.capLoss += more.capLoss;
  totals.capGain = (totals.capGain ?? 0) + (more.capGain ?? 0);
  totals.largestWin = Math.max(totals.largestWin, more.largestWin);
  totals.largestLoss = Math.max(totals.largestLoss, more.largestLoss);
}
