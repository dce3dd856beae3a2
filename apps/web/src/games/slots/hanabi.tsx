/** Hanabi, and an operator's own slots, which are of its kind. */
import { Bell, Drum, Dumplings, Fan, Firework, Goldfish, Lantern, Noodles } from '../../art/festival.js';
import { Moon } from '../../art/relics.js';
import { count, times } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { SlotBoard } from './slot-board.js';
import { Lines, type Pays, SymbolPays } from './slot-paytable.js';
import { durationOf, meaningIn, type SlotDraw, type Theme } from './slot.js';
import { nameIn } from './symbol.js';

type Figure = string | number;

interface Definition {
  symbols: { id: string; weight: number; pays?: Pays[string] }[];
  wildsPayAs: string;
  lines: number[][];
  scatterPays: Pays[string];
  freeSpins: number;
  retriggerSpins: number;
  maxFreeSpins: number;
  /** The multiplier of each free spin in turn. The last holds for the rest. */
  ladder: Figure[];
  cap: Figure;
}

const HEIGHTS = [3, 3, 3, 3, 3];

const THEME: Theme = {
  wild: { name: 'Wild', art: <Moon /> },
  scatter: { name: 'Scatter', art: <Firework /> },
  kingyo: { name: 'Kingyo', art: <Goldfish /> },
  chochin: { name: 'Chochin', art: <Lantern /> },
  uchiwa: { name: 'Uchiwa', art: <Fan /> },
  taiko: { name: 'Taiko', art: <Drum /> },
  dango: { name: 'Dango', art: <Dumplings /> },
  yakisoba: { name: 'Yakisoba', art: <Noodles /> },
  suzu: { name: 'Suzu', art: <Bell /> },
};

/** `spin` counts the free spins from 1. */
function Ladder({ ladder, spin }: { ladder: Figure[]; spin: number }) {
  const rungs = ladder.flatMap((factor, i) => (factor === ladder[i - 1] ? [] : [{ factor, from: i + 1 }]));
  const reached = rungs.findLastIndex(({ from }) => from <= spin);
  return (
    <ol class="prizes slot-ladder" aria-label="The free spins' ladder">
      {rungs.map(({ factor, from }, i) => {
        const next = rungs[i + 1]?.from;
        return (
          <li aria-current={i === reached || undefined} class={i < reached ? 'passed' : undefined}>
            ×{factor}{' '}
            <small>
              {next === undefined ? `Free ${from}+` : next === from + 1 ? `Free ${from}` : `Free ${from}–${next - 1}`}
            </small>
          </li>
        );
      })}
    </ol>
  );
}

export default defineGame<object, unknown, SlotDraw, Definition>({
  rules: [
    "Each of the fifteen cells is drawn by itself, by the symbols' weights.",
    'Lines pay from the left. The first symbol that is not wild names the line, and a scatter breaks it.',
    'Three or more scatters pay anywhere and start free spins, whose multiplier climbs the ladder.',
    'A whole feature is one round. It stops when it reaches the cap.',
  ],
  defaults: {},
  verb: 'Spin',
  addsPrizes: true,
  durationMs: durationOf,
  meaning: meaningIn(THEME),

  Paytable({ paytables }) {
    const { symbols, scatterPays, lines, freeSpins, retriggerSpins, maxFreeSpins, wildsPayAs, cap } = paytables;
    const total = symbols.reduce((sum, { weight }) => sum + weight, 0);
    const pays = Object.fromEntries(symbols.map(({ id, pays = {} }) => [id, id === 'scatter' ? scatterPays : pays]));
    const weightOf = (id: string) => `${symbols.find((symbol) => symbol.id === id)?.weight}/${total}`;
    return (
      <>
        <SymbolPays caption="Symbol" theme={THEME} pays={pays} extra={['Weight', weightOf]} />
        <p class="dim">
          In line bets: the stake is shared by {count(lines.length, 'line')}. Wilds alone pay as{' '}
          {nameIn(THEME, wildsPayAs)}. Scatters give {freeSpins} free spins, then {retriggerSpins} more each time, up to{' '}
          {maxFreeSpins}. A round pays at most {times(String(cap))}.
        </p>
        <Lines lines={lines} heights={HEIGHTS} />
      </>
    );
  },

  Board: ({ paytables: { symbols, lines, ladder }, scene, t, read }) => (
    <SlotBoard
      {...{ scene, t, read, lines }}
      theme={THEME}
      symbols={symbols.map(({ id }) => id)}
      heights={HEIGHTS}
      banner={(spin) => <Ladder ladder={ladder} spin={spin} />}
    />
  ),
});
