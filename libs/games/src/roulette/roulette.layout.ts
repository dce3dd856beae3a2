/** The spots of a single-zero table. Its numbers stand in twelve rows of three, with the zero at their head. */
import { times } from '../kit/odds.js';

const NUMBERS = times(36, (i) => i + 1);
const RED = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];

const where = (holds: (number: number) => boolean) => NUMBERS.filter(holds);

export const OUTSIDE_SPOTS = {
  red: RED,
  black: where((n) => !RED.includes(n)),
  odd: where((n) => n % 2 === 1),
  even: where((n) => n % 2 === 0),
  low: where((n) => n <= 18),
  high: where((n) => n > 18),
  dozen1: where((n) => n <= 12),
  dozen2: where((n) => n > 12 && n <= 24),
  dozen3: where((n) => n > 24),
  column1: where((n) => n % 3 === 1),
  column2: where((n) => n % 3 === 2),
  column3: where((n) => n % 3 === 0),
};

/** Every block of the layout that is so many numbers wide and so many rows deep. */
function blocks(wide: number, deep: number): number[][] {
  const corners = where((n) => ((n - 1) % 3) + wide <= 3 && n + 3 * (deep - 1) <= 36);
  return corners.map((n) => times(deep, (row) => times(wide, (column) => n + 3 * row + column)).flat());
}

const WITH_ZERO = ['0', '0,1', '0,2', '0,3', '0,1,2', '0,2,3', '0,1,2,3'];
const WITHOUT_ZERO = [1, 2, 3].flatMap((wide) => [...blocks(wide, 1), ...blocks(wide, 2)]);
const INSIDE_SPOTS = new Set([...WITH_ZERO, ...WITHOUT_ZERO.map(String)]);

/** Whether these numbers, in ascending order, are a straight, split, street, corner or six line. */
export function isInsideSpot(numbers: readonly number[]): boolean {
  return INSIDE_SPOTS.has(String(numbers));
}

export const SPOT_COUNT = INSIDE_SPOTS.size + Object.keys(OUTSIDE_SPOTS).length;
