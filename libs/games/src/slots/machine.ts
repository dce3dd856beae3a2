import type { Draws } from '@croupier/fairness';
import Fraction from 'fraction.js';
import type { GameData } from '../game.js';
import { display } from '../kit/display.js';
import { at, times } from '../kit/odds.js';
import { LineReader, SCATTER, type Win, worthOf } from './lines.js';
import { afterTrigger, type Mode, rung, type Slot, TRIGGER } from './slot.js';

export type SlotDraw = {
  spins: GameData[];
  /** For reading. */
  multiplier: string;
  /** The same, exactly: the credits won, over the credits staked. */
  fraction: string;
};

/** Far more than the prizes that come often. */
const MAX_PRICES_KEPT = 4_096;

/** Plays a slot's rounds. */
export class Machine {
  readonly #scatter: number;
  /** Each reel's cells, and each line's, by their place in a spin: down each reel, left to right. */
  readonly #reels: number[][];
  readonly #lines: number[][];
  readonly #capCredits: number;
  readonly #prices = new Map<number, string>();

  constructor(readonly slot: Slot) {
    let cells = 0;
    this.#reels = slot.reels.map(({ rows }) => times(rows, () => cells++));
    this.#lines = slot.lines.map((rows) => rows.map((row, reel) => at(this.#reels[reel], row)));
    this.#scatter = slot.symbols.indexOf(SCATTER);
    this.#capCredits = (slot.cap ?? Infinity) * slot.creditsPerStake;
  }

  /** The paid spin, and all that it leads to. */
  play(random: Draws): SlotDraw {
    const { paid, free, feature, sideGame, creditsPerStake } = this.slot;
    const spins: GameData[] = [];
    let [credits, awarded] = [0, 0];
    for (let spin = 0; spin <= awarded && credits < this.#capCredits; spin++) {
      const [mode, factor] = spin === 0 ? [paid, 1] : [free, rung(feature.ladder, spin - 1)];
      const { cells, picks, scatters } = this.#spin(random);
      const { wins, won } = this.#pay(cells, scatters, mode, factor);
      const more = scatters >= TRIGGER ? afterTrigger(feature, awarded) - awarded : 0;

      const names = cells.map((symbol) => at(this.slot.symbols, symbol));
      const record = this.slot.record({ cells: names, picks, isFree: spin > 0 });
      record.multiplier = String(mode.factor * factor);
      record.wins = wins;
      record.pays = this.#price(won);
      if (more > 0) record.freeSpins = more;
      spins.push(record);
      credits += won;
      awarded += more;

      if (sideGame?.reels.some((reel) => at(this.#reels, reel).every((cell) => names[cell] === sideGame.symbol))) {
        const side = sideGame.play(random);
        spins.push(...side.spins);
        credits += side.credits;
      }
    }
    const total = Math.min(credits, this.#capCredits);
    return { spins, multiplier: this.#price(total), fraction: `${total}/${creditsPerStake}` };
  }

  #spin(random: Draws): { cells: number[]; picks: number[]; scatters: number } {
    const [cells, picks]: [number[], number[]] = [[], []];
    let scatters = 0;
    for (const { rows, faces } of this.slot.reels) {
      for (const full = cells.length + rows; cells.length < full;) {
        const pick = random.below(faces.length);
        picks.push(pick);
        for (const symbol of at(faces, pick)) {
          cells.push(symbol);
          if (symbol === this.#scatter) scatters++;
        }
      }
    }
    return { cells, picks, scatters };
  }

  #pay(cells: number[], scatters: number, { reader, factor: own }: Mode, factor: number) {
    const wins: GameData[] = [];
    let [won, line] = [0, 0];
    for (const places of this.#lines) {
      line++;
      let state: number = LineReader.START;
      for (const place of places) {
        state = reader.step(state, at(cells, place));
        if (state === LineReader.LOST) break;
      }
      const win = reader.win(state);
      if (!win) continue;
      wins.push({ line, ...this.#show(win, factor) });
      won += worthOf(win) * factor;
    }
    const prize = { symbol: SCATTER, count: scatters, credits: rung(this.slot.scatterPays, scatters), factor: own };
    if (prize.credits > 0) wins.push(this.#show(prize, factor));
    return { wins, won: won + worthOf(prize) * factor };
  }

  #show(win: Win, factor: number): GameData {
    const pays = this.#price(worthOf(win) * factor);
    return { symbol: win.symbol, count: win.count, multiplier: String(win.factor * factor), pays };
  }

  /** Credits as a multiple of the stake. */
  #price(credits: number): string {
    const known = this.#prices.get(credits);
    if (known !== undefined) return known;
    const price = display(new Fraction(credits, this.slot.creditsPerStake));
    if (this.#prices.size < MAX_PRICES_KEPT) this.#prices.set(credits, price);
    return price;
  }
}
