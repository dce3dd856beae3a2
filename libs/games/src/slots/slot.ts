/** What every slot is made of. Prizes are whole numbers of credits, so a round's total is exact. */
import type { Draws } from '@croupier/fairness';
import type { GameData } from '../game.js';
import { at, times } from '../kit/odds.js';
import type { LineReader } from './lines.js';

/** This many scatters, or more, award free spins. */
export const TRIGGER = 3;

/** `below(faces.length)` picks a face, which fills as many rows as it has symbols; so on, down the reel. */
export interface Reel {
  readonly rows: number;
  readonly faces: readonly (readonly number[])[];
}

/** How the paid spin, or a free one, pays. */
export interface Mode {
  readonly reader: LineReader;
  /** On scatter prizes. The reader has it in its wins. */
  readonly factor: number;
}

export interface Feature {
  readonly spins: number;
  readonly retriggerSpins: number;
  readonly maxSpins: number;
  /** A further factor, by free spin. The last repeats. */
  readonly ladder: readonly number[];
}

/** A game within the game, played at once when one of `reels` is full of `symbol`. */
export interface SideGame {
  readonly symbol: string;
  readonly reels: readonly number[];
  play(random: Draws): { spins: GameData[]; credits: number };
}

export interface Slot {
  readonly symbols: readonly string[];
  readonly reels: readonly Reel[];
  /** The row on each reel, from 0 at the top. */
  readonly lines: readonly (readonly number[])[];
  readonly creditsPerStake: number;
  /** Credits by the number of scatters. The last is for that many or more. */
  readonly scatterPays: readonly number[];
  readonly paid: Mode;
  readonly free: Mode;
  readonly feature: Feature;
  readonly sideGame?: SideGame;
  /** In stakes. A round that reaches it ends there. */
  readonly cap?: number;
  /** What a spin's record says of its symbols. `picks` are the faces that came up. */
  record(spin: { cells: string[]; picks: readonly number[]; isFree: boolean }): GameData;
}

/** A reel whose cells are drawn one by one, each from these weights. */
export function weightedReel(rows: number, weights: readonly number[]): Reel {
  return { rows, faces: weights.flatMap((weight, symbol) => Array<number[]>(weight).fill([symbol])) };
}

/** A reel that stops with one symbol of its strip in the middle row. */
export function stripReel(strip: readonly number[]): Reel {
  const around = (stop: number) => times(3, (row) => at(strip, (stop + row - 1 + strip.length) % strip.length));
  return { rows: 3, faces: times(strip.length, around) };
}

/** An entry of a list whose last entry repeats. */
export function rung(list: readonly number[], index: number): number {
  return at(list, Math.min(index, list.length - 1));
}

/** The free spins that a round has in all after a trigger, if it had `awarded` before. */
export function afterTrigger({ spins, retriggerSpins, maxSpins }: Feature, awarded: number): number {
  return awarded === 0 ? spins : Math.min(awarded + retriggerSpins, maxSpins);
}

/** Lines as text, such as "11111 01210". */
export function linesOf(text: string): number[][] {
  return text.split(' ').map((line) => Array.from(line, Number));
}
