import { Bell, Drum, Fan, Goldfish, Lantern } from '../../art/festival.js';
import { Blossom, Gate, Helmet, Moon, Sword } from '../../art/relics.js';
import { Coin, Gem } from '../../art/table.js';
import { Table } from '../../ui/data.js';
import { defineGame } from '../game-ui.js';
import { SlotBoard } from './slot-board.js';
import { Lines, type Pays, SymbolPays } from './slot-paytable.js';
import { durationOf, meaningIn, type SlotDraw, type Theme } from './slot.js';

type Tables = { symbols: string[]; lines: number[][]; regular: Pays; bonus: Pays; special: string[] };

const HEIGHTS = [3, 4, 4, 4, 3];

const THEME: Theme = {
  s1: { name: 'Bell', art: <Bell /> },
  s2: { name: 'Drum', art: <Drum /> },
  s3: { name: 'Fan', art: <Fan fill="#45e0a0" /> },
  s4: { name: 'Lantern', art: <Lantern /> },
  s5: { name: 'Sword', art: <Sword /> },
  s6: { name: 'Carp', art: <Goldfish /> },
  s7: { name: 'Jade', art: <Gem /> },
  s8: { name: 'Coin', art: <Coin side="tails" /> },
  s9: { name: 'Blossom', art: <Blossom /> },
  samurai: { name: 'Samurai', art: <Helmet /> },
  scatter: { name: 'Scatter', art: <Gate /> },
  wild: { name: 'Wild', art: <Moon /> },
};

export default defineGame<object, unknown, SlotDraw, Tables>({
  rules: [
    'Forty lines pay their best reading from the left. A wild stands for any symbol but the scatter.',
    'Three scatters give 10 bonus spins on a richer paytable, up to 180 in all.',
    'An outer reel full of samurai starts five special spins, in which samurai stick. Their final count sets the prize.',
  ],
  defaults: {},
  verb: 'Spin',
  addsPrizes: true,
  durationMs: durationOf,
  meaning: meaningIn(THEME),

  Paytable: ({ paytables: { regular, bonus, special, lines } }) => (
    <>
      <SymbolPays caption="In stakes" theme={THEME} pays={regular} />
      <details>
        <summary>Bonus spins</summary>
        <SymbolPays caption="Bonus" theme={THEME} pays={bonus} />
      </details>
      <details>
        <summary>Special spins</summary>
        <Table
          caption="Special spins"
          head={['Samurai', 'Pays']}
          rows={special.map((pays, stuck) => [stuck, `${pays}×`])}
        />
      </details>
      <Lines lines={lines} heights={HEIGHTS} />
    </>
  ),

  Board: ({ paytables: { symbols, lines }, scene, t, read }) => (
    <SlotBoard {...{ scene, t, read, lines, symbols }} theme={THEME} heights={HEIGHTS} />
  ),
});
