import { ByteStream, Draws, type Scheme } from '@croupier/fairness';
import type { GameData, GameSettings } from './game.js';
import { approximate } from './kit/display.js';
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

/** Rounds that ended alike, with the first of them. Counts add up the same however the rounds are shared out. */
export interface Ending {
  readonly multiplier: number;
  readonly stake: number;
  readonly nonce: number;
  rounds: number;
}

export function simulateRounds({ game, strategy }: GameMath, bet: Simulation, from: number, to: number): Ending[] {
  const { params, settings, scheme } = bet;
  const stream = new ByteStream(bet.seed, SIMULATION_CLIENT_SEED);
  const deal = (moves: number) => game.dealer.draw(params, new Draws(stream, scheme), { settings, moves });
  const byStake = new Map<number, Map<number, Ending>>();
  for (let nonce = from; nonce < to; nonce++) {
    stream.at(nonce);
    const played = playThrough(game, bet, deal, strategy);
    if (!played) throw new Error(`${game.id} has no move for the round at nonce ${nonce}`);
    const [multiplier, stake] = [approximate(played.multiplier), approximate(played.stake)];
    const endings = byStake.get(stake) ?? new Map<number, Ending>();
    const ending = endings.get(multiplier);
    if (ending) ending.rounds++;
    else byStake.set(stake, endings.set(multiplier, { multiplier, stake, nonce, rounds: 1 }));
  }
  return [...byStake.values()].flatMap((endings) => [...endings.values()]);
}

/** In one order, whatever order they came in. */
export function joinEndings(all: readonly Ending[]): Ending[] {
  const joined: Ending[] = [];
  for (const ending of all.toSorted((a, b) => a.multiplier - b.multiplier || a.stake - b.stake || a.nonce - b.nonce)) {
    const last = joined.at(-1);
    if (last?.multiplier === ending.multiplier && last.stake === ending.stake) last.rounds += ending.rounds;
    else joined.push({ ...ending });
  }
  return joined;
}

/** `rtp` is 1 less the mean loss for each unit of the opening stake, as in the exact figures. */
export function summarise(endings: readonly Ending[]) {
  const total = (of: (ending: Ending) => number) => endings.reduce((sum, one) => sum + one.rounds * of(one), 0);
  const rounds = total(() => 1);
  const gain = total(({ multiplier, stake }) => multiplier - stake) / rounds;
  const variance = total(({ multiplier, stake }) => (multiplier - stake - gain) ** 2) / Math.max(1, rounds - 1);
  const hitRate = total(({ multiplier }) => Number(multiplier > 0)) / rounds;
  return { rounds, rtp: 1 + gain, standardDeviation: Math.sqrt(variance), hitRate };
}
