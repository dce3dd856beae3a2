import { upTo } from '../kit/odds.js';
import { mines } from './mines.js';

export const ONE_BPS = 10_000;

export interface MinesTerms {
  readonly size: number;
  readonly houseEdge: string;
  readonly winCapBps: number;
}

/**
 * What 1, 2 … safe tiles pay, in basis points, rounded down and cut at the cap. It is found by playing the released
 * rules, so that a contract's table cannot drift from the server's game.
 */
export function minesMultipliers({ size, houseEdge, winCapBps }: MinesTerms, count: number): number[] {
  const safeTiles = size ** 2 - count;
  const draw = { mines: upTo(size ** 2).slice(safeTiles) };
  let state = mines.start({ size, mines: count }, draw, { houseEdge });
  return upTo(safeTiles).map((tile) => {
    state = mines.act(state, { type: 'reveal', tile }, draw);
    const { n, d } = mines.value(state);
    return Math.min(Number((n * BigInt(ONE_BPS)) / d), winCapBps);
  });
}

/** A row for each count of mines, from one. */
export function minesTable(terms: MinesTerms): number[][] {
  return upTo(terms.size ** 2 - 1).map((row) => minesMultipliers(terms, row + 1));
}
