import type { ComponentChildren } from 'preact';

export interface Win {
  /** From 1. A scatter's prize has none. */
  line?: number;
  symbol: string;
  count: number;
  pays: string;
}

export interface Spin {
  /** Down each reel, left to right. Blue Samurai calls them tiles. */
  cells?: string[];
  tiles?: string[];
  stops?: number[];
  type?: 'regular' | 'bonus' | 'special';
  multiplier: string;
  wins: Win[];
  pays: string;
  freeSpins?: number;
}

export type SlotDraw = { spins: Spin[]; multiplier: string };

/** A slot's symbols, by their ids in the rules. */
export type Theme = Record<string, { name: string; art: ComponentChildren }>;

const PAID_SPIN_MS = 1_500;
const FREE_SPIN_MS = 1_300;

export const cellsOf = ({ cells, tiles }: Spin) => cells ?? tiles ?? [];

/** A spin takes a number for each reel if it has strips, and else one for each cell. */
const numbersIn = (spin: Spin) => (spin.stops ?? cellsOf(spin)).length;

export function durationOf({ draw }: { draw?: SlotDraw }): number {
  return PAID_SPIN_MS + FREE_SPIN_MS * ((draw?.spins.length ?? 1) - 1);
}

/** The spin that is on the reels at `t`, and how far it has got. */
export function spinAt(draw: SlotDraw, t: number): { index: number; part: number } {
  if (t === 1) return { index: draw.spins.length - 1, part: 1 };
  const ms = t * durationOf({ draw });
  if (ms < PAID_SPIN_MS) return { index: 0, part: ms / PAID_SPIN_MS };
  const spins = 1 + (ms - PAID_SPIN_MS) / FREE_SPIN_MS;
  return { index: Math.floor(spins), part: spins % 1 };
}

/** The spin that the draw's number at this index belongs to, and which of that spin's numbers it is. */
export function locate({ spins }: SlotDraw, number: number): { index: number; within: number; of: number } {
  let within = number;
  for (const [index, spin] of spins.entries()) {
    const of = numbersIn(spin);
    if (within < of || index === spins.length - 1) return { index, within, of };
    within -= of;
  }
  throw new Error('a draw has at least one spin');
}

export function meaningIn(theme: Theme) {
  return (draw: SlotDraw, number: number): string => {
    const { index, within } = locate(draw, number);
    const spin = draw.spins[index];
    const symbol = (spin && cellsOf(spin)[spin.stops ? 3 * within + 1 : within]) ?? '';
    const name = theme[symbol]?.name ?? symbol;
    return `Spin ${index + 1}, ${spin?.stops ? 'reel' : 'cell'} ${within + 1}: ${name}`;
  };
}
