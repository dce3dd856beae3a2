import { upTo } from '../kit/motion.js';

/** A number, some neighbouring numbers, or the name of an outside bet. */
export type Spot = number | number[] | string;

export const INSIDE_BETS = { straight: 1, split: 2, street: 3, corner: 4, sixLine: 6 };
export type InsideBet = keyof typeof INSIDE_BETS;

/** The numbers stand in twelve rows of three. */
function blocks(wide: number, deep: number): number[][] {
  const corners = upTo(36).filter((i) => (i % 3) + wide <= 3 && i + 3 * (deep - 1) < 36);
  return corners.map((i) => upTo(deep).flatMap((row) => upTo(wide).map((column) => i + 1 + 3 * row + column)));
}

const WITH_ZERO = ['0', '01', '02', '03', '012', '023', '0123'].map((digits) => [...digits].map(Number));

export const INSIDE_SPOTS = [...WITH_ZERO, ...[1, 2, 3].flatMap((wide) => [...blocks(wide, 1), ...blocks(wide, 2)])];

/** The spots of this kind that cover all the numbers tapped so far. A chip goes down when just one is left. */
export function spotsCovering(kind: InsideBet, tapped: number[]): number[][] {
  return INSIDE_SPOTS.filter((spot) => spot.length === INSIDE_BETS[kind] && tapped.every((n) => spot.includes(n)));
}
