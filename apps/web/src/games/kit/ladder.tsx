/** What the games that climb and cash out have in common. */
import type { GameAction } from '@croupier/contracts';
import { dequal } from 'dequal';
import Fraction from 'fraction.js';
import type { ComponentChildren } from 'preact';
import { Facts, Table } from '../../ui/data.js';
import { money, cut, percent, times } from '../../ui/format.js';
import type { Controls, House } from '../game-ui.js';

export interface Climb {
  multiplier: string | null;
  nextMultiplier?: string | null;
  nextChance?: string | null;
}

export const CASH_OUT_RULE = 'Cash out after any move that you survive. Left idle, the round cashes out by itself.';

export function returnOf({ houseEdge = '0' }: House['settings']): Fraction {
  return new Fraction(1).sub(houseEdge);
}

/** The rung before any move, from the first move's chance. */
export function footOf(settings: House['settings'], chance: Fraction): Climb {
  return { multiplier: null, nextMultiplier: cut(returnOf(settings).div(chance), 8), nextChance: cut(chance, 8) };
}

export function ClimbStats({ climb }: { climb: Climb }) {
  const { multiplier, nextMultiplier, nextChance } = climb;
  return (
    <Facts
      look="stats"
      of={{
        Now: multiplier ? times(multiplier) : '–',
        Next: nextMultiplier ? times(nextMultiplier) : '–',
        Chance: nextChance ? percent(nextChance) : '–',
      }}
    />
  );
}

/** `chances` are those of each move in turn. The prize is the return over the chance of getting that far. */
export function LadderTable({
  step,
  chances,
  settings,
}: { step: string; chances: Fraction[] } & Pick<House, 'settings'>) {
  let reach = new Fraction(1);
  const rows = chances.map((chance, i) => {
    reach = reach.mul(chance);
    const odds = reach.gte('0.0001') ? percent(reach) : `1 in ${money(cut(reach.inverse(), 0))}`;
    return [i + 1, odds, times(returnOf(settings).div(reach))];
  });
  return <Table caption="Paytable" head={[step, 'Chance', 'Pays']} rows={rows} />;
}

export function isOffered(controls: Controls | undefined, action: GameAction): boolean {
  return controls?.offers.some((offer) => dequal(offer, action)) ?? false;
}

/** A move's button. It stays focusable while it cannot be used, so a keyboard keeps its place from move to move. */
export function Move({
  controls,
  action,
  children,
}: {
  controls?: Controls;
  action: GameAction;
  children: ComponentChildren;
}) {
  if (!controls) return null;
  const isReady = isOffered(controls, action) && !controls.isBusy;
  return (
    <button type="button" class="button move" aria-disabled={!isReady} onClick={() => isReady && controls.act(action)}>
      {children}
    </button>
  );
}
