import { ByteStream, Draws, type Scheme } from '@croupier/fairness';
import type { GameData, GameSettings } from './game.js';
import { approximate } from './kit/display.js';
import { at } from './kit/odds.js';
import type { GameMath } from './math.js';
import { playThrough } from './play-through.js';

/** Round n of a simulation is the bet at nonce n of its seed and this client seed, so a verifier can show it. */
export const SIMULATION_CLIENT_SEED = 'simulate';

export interface Simulation {
  readonly params: GameData;
  readonly settings: GameSettings;
  readonly scheme: Scheme;
  readonly seed: string;
}

/** What some rounds came to. Its size does not grow with their number. Amounts are per unit of the opening stake. */
export interface Tally {
  rounds: number;
  gain: number;
  squaredGain: number;
  /** The largest win, and the first round that had it. */
  best: { multiplier: number; nonce: number };
  /** By size of win, as far as the largest: the lost rounds, and then those under each `bandEdge`. */
  bands: { rounds: number; paid: number }[];
}

export const emptyTally = (): Tally => ({
  ...{ rounds: 0, gain: 0, squaredGain: 0 },
  ...{ best: { multiplier: -1, nonce: 0 }, bands: [] },
});

/** The multiplier at which a band ends: 0, 1, 2, 5, 10, 20 … */
export function bandEdge(band: number): number {
  return band === 0 ? 0 : at([1, 2, 5], (band - 1) % 3) * 10 ** Math.floor((band - 1) / 3);
}

export function simulateRounds({ game, strategy }: GameMath, bet: Simulation, from: number, to: number): Tally {
  const { params, settings, scheme } = bet;
  const stream = new ByteStream(bet.seed, SIMULATION_CLIENT_SEED);
  const deal = (moves: number) => game.dealer.draw(params, new Draws(stream, scheme), { settings, moves });
  const tally = emptyTally();
  for (let nonce = from; nonce < to; nonce++) {
    stream.at(nonce);
    const played = playThrough(game, bet, deal, strategy);
    if (!played) throw new Error(`${game.id} has no move for the round at nonce ${nonce}`);
    const multiplier = approximate(played.multiplier);
    const gain = multiplier - approximate(played.stake);
    tally.rounds++;
    tally.gain += gain;
    tally.squaredGain += gain * gain;
    if (multiplier > tally.best.multiplier) tally.best = { multiplier, nonce };
    let band = 0;
    while (multiplier > 0 && multiplier >= bandEdge(band)) band++;
    addToBand(tally, band, 1, multiplier);
  }
  return tally;
}

/** These are sums of doubles, so a figure repeats to its last digit only if the same parts are added in the same order. */
export function addTally(tally: Tally, later: Tally): void {
  tally.rounds += later.rounds;
  tally.gain += later.gain;
  tally.squaredGain += later.squaredGain;
  if (later.best.multiplier > tally.best.multiplier) tally.best = later.best;
  later.bands.forEach(({ rounds, paid }, band) => addToBand(tally, band, rounds, paid));
}

function addToBand({ bands }: Tally, index: number, rounds: number, paid: number): void {
  while (bands.length <= index) bands.push({ rounds: 0, paid: 0 });
  const band = at(bands, index);
  band.rounds += rounds;
  band.paid += paid;
}

/** `rtp` is 1 less the mean loss for each unit of the opening stake, as in the exact figures. */
export function summarise({ rounds, gain, squaredGain, bands }: Tally) {
  const variance = Math.max(0, squaredGain - gain ** 2 / rounds) / Math.max(1, rounds - 1);
  return { rtp: 1 + gain / rounds, standardDeviation: Math.sqrt(variance), hitRate: 1 - at(bands, 0).rounds / rounds };
}
