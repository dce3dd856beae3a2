/** How a payline is read: left to right, as a run of one symbol for which wilds may stand. */
import { at } from '../kit/odds.js';

export const REELS = 5;
export const WILD = 'wild';
export const SCATTER = 'scatter';

export interface Run {
  /** The wilds that it starts with. */
  readonly wilds: number;
  /** The first symbol after those. */
  readonly symbol?: string;
  readonly length: number;
  readonly hasWild: boolean;
}

export interface Win {
  readonly symbol: string;
  readonly count: number;
  /** As in the paytable. */
  readonly credits: number;
  /** What the rules multiply that by. */
  readonly factor: number;
}

/** Credits for each symbol, by the length of its run. */
export type LinePays = Readonly<Partial<Record<string, Readonly<Partial<Record<number, number>>>>>>;

export function winOf(pays: LinePays, symbol: string, count: number, factor = 1): Win | undefined {
  const credits = pays[symbol]?.[count];
  return credits ? { symbol, count, credits, factor } : undefined;
}

export const worthOf = (win: Win | undefined) => (win ? win.credits * win.factor : 0);

/** The best of a run's readings: as its symbol, or as its leading wilds, alone or standing for any other. */
export function bestReading(pays: LinePays, run: Run, wildFactor = 1): Win | undefined {
  const readings = [
    winOf(pays, WILD, run.wilds),
    run.symbol === undefined ? undefined : winOf(pays, run.symbol, run.length, run.hasWild ? wildFactor : 1),
    ...Object.keys(pays).map((symbol) => (symbol === WILD ? undefined : winOf(pays, symbol, run.wilds, wildFactor))),
  ];
  return readings.reduce((best, reading) => (worthOf(reading) > worthOf(best) ? reading : best));
}

/**
 * A game's rule for a line, as a state machine with a step for each reel. Play walks it to pay, and the maths walks it
 * to count, so the two cannot disagree.
 */
export class LineReader {
  /** The run has been broken, and won nothing. */
  static readonly LOST = 0;
  static readonly START = 1;

  readonly #next: number[][] = [];
  readonly #wins: (Win | undefined)[] = [];
  readonly #states = new Map<string, number>();

  constructor(
    private readonly symbols: readonly string[],
    private readonly read: (run: Run) => Win | undefined,
  ) {
    this.#ended(undefined);
    this.#running({ wilds: 0, length: 0, hasWild: false });
  }

  step(state: number, symbol: number): number {
    return this.#next[state]?.[symbol] ?? LineReader.LOST;
  }

  /** What the line wins if it goes no further. */
  win(state: number): Win | undefined {
    return this.#wins[state];
  }

  #ended(win: Win | undefined): number {
    return this.#state(`ended ${JSON.stringify(win)}`, win, (state) => this.symbols.map(() => state));
  }

  #running(run: Run): number {
    if (run.length === REELS) return this.#ended(this.read(run));
    return this.#state(JSON.stringify([run.wilds, run.symbol, run.length, run.hasWild]), this.read(run), (state) =>
      this.symbols.map((symbol) => {
        const longer = extended(run, symbol);
        return longer ? this.#running(longer) : this.#ended(this.win(state));
      }),
    );
  }

  #state(name: string, win: Win | undefined, successors: (state: number) => number[]): number {
    const known = this.#states.get(name);
    if (known !== undefined) return known;
    const state = this.#wins.push(win) - 1;
    this.#states.set(name, state);
    this.#next.push([]);
    at(this.#next, state).push(...successors(state));
    return state;
  }
}

function extended(run: Run, symbol: string): Run | undefined {
  const length = run.length + 1;
  if (symbol === WILD) return { ...run, wilds: run.symbol === undefined ? length : run.wilds, length, hasWild: true };
  return symbol === SCATTER || symbol !== (run.symbol ?? symbol) ? undefined : { ...run, symbol, length };
}
