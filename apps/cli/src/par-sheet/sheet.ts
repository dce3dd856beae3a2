/** A slot's probability and accounting report: its return, taken apart. Every figure is decimal text. */
import { approximate, decimal, display, type Part, type Ratio, type SlotFigures } from '@croupier/games';
import type Fraction from 'fraction.js';

const PARTS: readonly Part[] = ['paid', 'free'];

export type ParSheet = ReturnType<typeof parSheetOf>;

/** Ten significant digits, for a figure that can be too small for ten places. */
function significant(ratio: Ratio): string {
  return decimal(ratio, 10 + Math.max(0, ratio.d.toString().length - ratio.n.toString().length));
}

function odds(chance: Fraction) {
  return { chance: significant(chance), oneIn: decimal(chance.inverse(), 2) };
}

export function parSheetOf(figures: SlotFigures) {
  const { slot, spins, lengths, capLoss } = figures;
  const paying = new Set(PARTS.flatMap((part) => spins[part].prizes.map(({ symbol }) => symbol)));
  return {
    split: {
      paidSpin: decimal(figures.returnOf({ paid: spins.paid.prizes })),
      feature: decimal(figures.returnOf({ free: spins.free.prizes })),
      bySymbol: [...paying].map((symbol) => {
        const [paid, free] = PARTS.map((part) => spins[part].prizes.filter((prize) => prize.symbol === symbol));
        return {
          symbol,
          paidSpin: decimal(figures.returnOf({ paid })),
          feature: decimal(figures.returnOf({ free })),
          total: decimal(figures.returnOf({ paid, free })),
        };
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
        return: significant(figures.returnOf({ [part]: [prize] })),
      })),
    ),
  };
}

/** Without an exponent. */
function plain(bound: number): string {
  return bound.toLocaleString('en', { maximumFractionDigits: 20, useGrouping: false });
}

function floored(rtp: Fraction, loss: number): string {
  return (Math.floor(Math.max(0, approximate(rtp) - loss) * 1e10) / 1e10).toFixed(10);
}
