/**
 * Counts a spin's outcomes without listing them. The reels are independent, so it goes through the window a face at a
 * time, and keeps only what the faces still to come can depend on.
 */
import Fraction from 'fraction.js';
import { at, times } from '../kit/odds.js';
import { LineReader, SCATTER } from './lines.js';
import { type Reel, type Slot, TRIGGER } from './slot.js';

export interface Seen {
  /** The reader's state for each of the lines that are followed. */
  readonly states: readonly number[];
  /** Counted only as far as it makes a difference. */
  readonly scatters: number;
  /** A bit for each reel that can no longer start the side game. */
  readonly spoiled: number;
}

export interface Counted extends Seen {
  /** How many of the equally likely spins look like this. */
  ways: bigint;
}

export interface Walk {
  readonly reader: LineReader;
  readonly lines: readonly (readonly number[])[];
  /** Without it, scatters and the side game are not followed. */
  readonly features?: true;
  /** Spins for which this is false at any point are left out. */
  readonly keep?: (seen: Seen) => boolean;
  readonly maxStates?: number;
}

export class TooManyStatesError extends RangeError {}

/** A face, as far as one walk can tell faces apart: the symbol that each line meets, if it crosses these rows. */
interface Glimpse {
  readonly met: readonly (number | undefined)[];
  readonly scatters: number;
  readonly spoiled: number;
  ways: bigint;
}

const heightOf = ({ faces }: Reel) => at(faces, 0).length;

export function walk(slot: Slot, plan: Walk): Counted[] {
  const { reader, keep, maxStates = Infinity } = plan;
  const mostScatters = Math.max(TRIGGER, slot.scatterPays.length - 1);
  let all: Counted[] = [{ states: plan.lines.map(() => LineReader.START), scatters: 0, spoiled: 0, ways: 1n }];

  for (const glimpses of slot.reels.flatMap((_, reel) => glimpsesOf(slot, plan, reel))) {
    const next = new Map<string, Counted>();
    for (const before of all) {
      for (const face of glimpses) {
        const { met } = face;
        const states = before.states.map((state, i) => (met[i] === undefined ? state : reader.step(state, met[i])));
        const scatters = Math.min(before.scatters + face.scatters, mostScatters);
        const after = { states, scatters, spoiled: before.spoiled | face.spoiled, ways: before.ways * face.ways };
        if (keep && !keep(after)) continue;
        const key = String.fromCharCode(scatters, after.spoiled, ...states);
        const same = next.get(key);
        if (same) same.ways += after.ways;
        else next.set(key, after);
      }
      if (next.size > maxStates) throw new TooManyStatesError();
    }
    all = [...next.values()];
  }
  return all;
}

/** For each of a reel's draws, from the top: what it can show. */
function glimpsesOf({ reels, symbols, sideGame }: Slot, { lines, features }: Walk, index: number): Glimpse[][] {
  const reel = at(reels, index);
  const copies = new Map<readonly number[], number>();
  for (const face of reel.faces) copies.set(face, (copies.get(face) ?? 0) + 1);

  return times(reel.rows / heightOf(reel), (draw) => {
    const alike = new Map<string, Glimpse>();
    for (const [face, count] of copies) {
      const names = features ? face.map((symbol) => symbols[symbol]) : [];
      const spoils = sideGame?.reels.includes(index) && names.some((name) => name !== sideGame.symbol);
      const seen = {
        met: lines.map((rows) => face[at(rows, index) - draw * face.length]),
        scatters: names.filter((name) => name === SCATTER).length,
        spoiled: spoils ? 1 << index : 0,
      };
      const key = JSON.stringify(seen);
      alike.set(key, { ...seen, ways: BigInt(count) + (alike.get(key)?.ways ?? 0n) });
    }
    return [...alike.values()];
  });
}

/** How many equally likely spins there are. */
export function spinsOf({ reels }: Slot): bigint {
  return reels.reduce((spins, reel) => spins * BigInt(reel.faces.length) ** BigInt(reel.rows / heightOf(reel)), 1n);
}

export function chanceOf(slot: Slot, counted: readonly Counted[]): Fraction {
  return new Fraction(
    counted.reduce((total, { ways }) => total + ways, 0n),
    spinsOf(slot),
  );
}

export function startsSideGame({ sideGame }: Slot, { spoiled }: Seen): boolean {
  return sideGame?.reels.some((reel) => (spoiled & (1 << reel)) === 0) ?? false;
}

/**
 * One of each kind of group, with how many are like it. On a reel of separate cells it matters only which of a group's
 * lines share a cell, so forty lines are one kind, and their pairs at most 32.
 */
export function kindsOf({ reels }: Slot, groups: readonly Walk['lines'][]): { lines: Walk['lines']; alike: number }[] {
  const kinds = new Map<string, { lines: Walk['lines']; alike: number }>();
  for (const lines of groups) {
    const shape = reels.map((reel, index) => {
      const rows = lines.map((line) => line[index]);
      return heightOf(reel) === 1 ? rows.map((row) => rows.indexOf(row)) : rows;
    });
    const key = JSON.stringify(shape);
    kinds.set(key, { lines, alike: 1 + (kinds.get(key)?.alike ?? 0) });
  }
  return [...kinds.values()];
}

/** Each two different lines, once. */
export function pairsOf({ lines }: Slot): Walk['lines'][] {
  return lines.flatMap((line, i) => lines.slice(i + 1).map((other) => [line, other]));
}
