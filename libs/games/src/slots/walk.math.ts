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

/** Lines that are followed together. */
export type Group = Slot['lines'];

export interface Walk {
  readonly reader: LineReader;
  /** All of one size. Their counts are added up. */
  readonly groups: readonly Group[];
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

/** Spins by what has been seen of them. */
type Tally = Map<string, Counted>;

export function walk(slot: Slot, plan: Walk): Counted[] {
  let runs = plan.groups.map((lines) => {
    const start = { states: lines.map(() => LineReader.START), scatters: 0, spoiled: 0, ways: 1n };
    return { lines, tally: add(new Map(), start) };
  });
  for (let reel = 0; ; reel++) {
    // Groups that run alike from here on are one from here on, so the last reels, which have most states, have fewest.
    const alike = new Map<string, (typeof runs)[number]>();
    for (const run of runs) {
      const shape = shapeOf(slot, run.lines, reel);
      const same = alike.get(shape);
      if (same) for (const counted of run.tally.values()) add(same.tally, counted);
      else alike.set(shape, run);
    }
    runs = [...alike.values()];
    if (reel === slot.reels.length) return runs.flatMap(({ tally }) => [...tally.values()]);
    for (const run of runs) {
      for (const glimpses of glimpsesOf(slot, plan, run.lines, reel)) run.tally = step(slot, plan, run.tally, glimpses);
    }
  }
}

function step(slot: Slot, { reader, keep, maxStates = Infinity }: Walk, tally: Tally, glimpses: Glimpse[]): Tally {
  const mostScatters = Math.max(TRIGGER, slot.scatterPays.length - 1);
  const next: Tally = new Map();
  for (const before of tally.values()) {
    for (const face of glimpses) {
      const { met } = face;
      const states = before.states.map((state, i) => (met[i] === undefined ? state : reader.step(state, met[i])));
      const scatters = Math.min(before.scatters + face.scatters, mostScatters);
      const after = { states, scatters, spoiled: before.spoiled | face.spoiled, ways: before.ways * face.ways };
      if (!keep || keep(after)) add(next, after);
    }
    if (next.size > maxStates) throw new TooManyStatesError();
  }
  return next;
}

function add(tally: Tally, counted: Counted): Tally {
  const key = String.fromCharCode(counted.scatters, counted.spoiled, ...counted.states);
  const same = tally.get(key);
  if (!same) return tally.set(key, counted);
  same.ways += counted.ways;
  return tally;
}

/** How a group runs from a reel on. On a reel of separate cells it matters only which of its lines share one. */
function shapeOf({ reels }: Slot, lines: Group, from: number): string {
  const shape = reels.map((reel, index) => {
    const rows = lines.map((line) => line[index]);
    return heightOf(reel) === 1 ? rows.map((row) => rows.indexOf(row)) : rows;
  });
  return JSON.stringify(shape.slice(from));
}

/** For each of a reel's draws, from the top: what it can show. */
function glimpsesOf({ reels, symbols, sideGame }: Slot, { features }: Walk, lines: Group, index: number): Glimpse[][] {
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

/** Each two different lines, once. */
export function pairsOf({ lines }: Slot): Group[] {
  return lines.flatMap((line, i) => lines.slice(i + 1).map((other) => [line, other]));
}
