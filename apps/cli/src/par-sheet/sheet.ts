/** A slot's probability and accounting report: its return, taken apart. Every figure is decimal text. */
import { approximate, decimal, display, type Part, type SlotFigures } from '@croupier/games';
import type Fraction from 'fraction.js';

const PARTS: readonly Part[] = ['paid', 'free'];

export type ParSheet = ReturnType<typeof parSheetOf>;

/** Ten significant digits, for a figure that can be too small for ten places. */
function significant(fraction: Fraction): string {
  const zeros = Math.max(0, fraction.d.toString().length - fraction.n.toString().length);
  return display(fraction.round(10 + zeros), 10 + zeros);
}

function odds(chance: Fraction) {
  return { chance: significant(chance), oneIn: display(chance.inverse().round(2)) };
}

export function parSheetOf(figures: SlotFigures) {
  const { slot, spins, lengths, capLoss } = figures;
  const returnOf = (part: Part, symbol: string) =>
    figures.returnOf(
      part,
      spins[part].prizes.filter((prize) => prize.symbol === symbol),
    );
  const paying = new Set(PARTS.flatMap((part) => spins[part].prizes.map(({ symbol }) => symbol)));
  return {
    split: {
      paidSpin: decimal(figures.returnOf('paid')),
      feature: decimal(figures.returnOf('free')),
      bySymbol: [...paying].map((symbol) => {
        const [paid, free] = [returnOf('paid', symbol), returnOf('free', symbol)];
        return { symbol, paidSpin: decimal(paid), feature: decimal(free), total: decimal(paid.add(free)) };
      }),
    },
    feature: {
      trigger: odds(spins.paid.triggerChance),
      meanSpins: decimal(figures.meanFreeSpins),
      lengths: lengths.map(({ spins: length, chance, ladderSum }) => ({
        spins: length,
        chance: significant(chance),
        meanMultiplier: String(Number(((ladderSum * slot.free.factor) / length).toFixed(6))),
      })),
    },
    specialSpins: slot.sideGame && { trigger: odds(spins.paid.sideGameChance) },
    cap:
      capLoss === undefined
        ? undefined
        : { multiplier: String(slot.cap), takesAtMost: plain(capLoss), rtpAtLeast: floored(figures.rtp, capLoss) },
    prizes: PARTS.flatMap((part) =>
      spins[part].prizes.map((prize) => ({
        spin: part,
        symbol: prize.symbol,
        count: prize.count,
        multiplier: String(prize.factor),
        pays: display(figures.multiplierOf(prize)),
        perSpin: significant(prize.perSpin),
        return: significant(figures.returnOf(part, [prize])),
      })),
    ),
  };
}

/** Without an exponent, and never less than it was. */
function plain(bound: number): string {
  return bound > 0 && bound < 1e-18
    ? '0.000000000000000001'
    : bound.toLocaleString('en', { maximumFractionDigits: 20 });
}

function floored(rtp: Fraction, loss: number): string {
  return (Math.floor(Math.max(0, approximate(rtp) - loss) * 1e10) / 1e10).toFixed(10);
}
