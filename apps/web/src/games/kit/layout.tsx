/** What the games that spread a stake over a layout have in common. */
import { dequal } from 'dequal';
import Fraction from 'fraction.js';
import { cut, money } from '../../ui/format.js';
import type { Editor } from '../game-ui.js';
import './layout.css';

export type Layout<Spot> = { bets: { on: Spot; amount: string }[] };

const FINEST = 18;

export const spreadOf = ({ bets }: Layout<unknown>) => bets.map(({ amount }) => amount);

export const lacksChips = ({ bets }: Layout<unknown>) =>
  bets.length > 0 ? undefined : 'Put a chip on the table first.';

export function amountOn<Spot>({ bets }: Layout<Spot>, spot: Spot): string | undefined {
  return bets.find(({ on }) => dequal(on, spot))?.amount;
}

/** What a tap on a spot does, if a chip can be placed now. */
export function placer<Spot>(layout: Layout<Spot>, editor?: Editor<Layout<Spot>>): ((spot: Spot) => void) | undefined {
  const chip = editor?.chip;
  if (!editor || chip === undefined) return undefined;
  return (spot) => {
    const amount = cut(new Fraction(amountOn(layout, spot) ?? 0).add(chip), FINEST).replace(/\.?0+$/, '');
    editor.set({ bets: [...layout.bets.filter(({ on }) => !dequal(on, spot)), { on: spot, amount }] });
  };
}

export function Stack({ amount }: { amount?: string }) {
  return amount === undefined ? null : <span class="chip-stack">{money(amount)}</span>;
}

export function ClearOptions<Spot>({ params: { bets }, set }: Editor<Layout<Spot>> & { params: Layout<Spot> }) {
  return (
    <div class="pair">
      <button type="button" class="button" onClick={() => set({ bets: bets.slice(0, -1) })}>
        Take back
      </button>
      <button type="button" class="button" onClick={() => set({ bets: [] })}>
        Clear
      </button>
    </div>
  );
}
