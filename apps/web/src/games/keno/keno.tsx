import { sounds } from '../../sound/sounds.js';
import { classes } from '../../ui/classes.js';
import { Table } from '../../ui/data.js';
import { Select } from '../../ui/fields.js';
import { count } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { shownOf, upTo, useBeat } from '../kit/motion.js';
import { Prizes } from '../kit/prizes.js';
import { TileGrid } from '../kit/tile-grid.js';
import './keno.css';

type Params = { picks: number[]; risk: string };
type Tables = Record<string, Record<number, string[]>>;

const NUMBERS = 40;
const DRAWN = 10;

const paysOf = ({ picks, risk }: Params, tables: Tables) => tables[risk]?.[picks.length || DRAWN] ?? [];

function quickPicks(): number[] {
  const pool = upTo(NUMBERS).map((i) => i + 1);
  return upTo(DRAWN).flatMap(() => pool.splice(Math.floor(Math.random() * pool.length), 1));
}

export default defineGame<Params, unknown, { drawn: number[] }, Tables>({
  rules: [
    'Pick from one to ten of the forty numbers.',
    'Ten are drawn. The count of your hits, and the risk that you chose, set the prize.',
  ],
  defaults: { picks: [], risk: 'classic' },
  verb: 'Draw',
  durationMs: () => 1_500,
  meaning: ({ drawn }, index) => `Number ${drawn[index]}`,
  lacks: ({ picks }) => (picks.length > 0 ? undefined : 'Pick at least one number.'),

  Options: ({ params, paytables, set }) => (
    <>
      <Select
        label="Risk"
        value={params.risk}
        options={Object.keys(paytables)}
        set={(risk) => set({ ...params, risk })}
      />
      <div class="pair">
        <button type="button" class="button" onClick={() => set({ ...params, picks: quickPicks() })}>
          Quick pick
        </button>
        <button type="button" class="button" onClick={() => set({ ...params, picks: [] })}>
          Clear
        </button>
      </div>
    </>
  ),

  Paytable({ params, paytables }) {
    const pays = paysOf(params, paytables);
    const head = [`Hits, with ${count(pays.length - 1, 'pick')}`, 'Pays'];
    return <Table caption="Paytable" head={head} rows={pays.map((multiplier, hits) => [hits, `${multiplier}×`])} />;
  },

  Board({ params, paytables, scene, editor, ...clock }) {
    const { picks } = params;
    const drawn = scene?.draw?.drawn.slice(0, shownOf(DRAWN, clock)) ?? [];
    const hits = drawn.filter((number) => picks.includes(number)).length;
    useBeat(drawn.length, clock.t, () => (picks.includes(drawn.at(-1) ?? 0) ? sounds.climb(2 * hits) : sounds.tick()));
    return (
      <>
        <TileGrid
          label="Numbers"
          class="keno"
          columns={8}
          count={NUMBERS}
          tile={(index) => {
            const number = index + 1;
            const [isPicked, isDrawn] = [picks.includes(number), drawn.includes(number)];
            const toggled = isPicked ? picks.filter((pick) => pick !== number) : [...picks, number];
            return {
              label: isDrawn ? `${number}, drawn` : String(number),
              class: classes('', { picked: isPicked, drawn: isDrawn }),
              content: number,
              isPressed: isPicked,
              onPick: editor && toggled.length <= DRAWN ? () => editor.set({ ...params, picks: toggled }) : undefined,
            };
          }}
        />
        {picks.length === 0 ? (
          <p class="caption">Pick from one to ten numbers</p>
        ) : (
          <Prizes
            prizes={paysOf(params, paytables).map((multiplier, i) => ({ multiplier, note: count(i, 'hit') }))}
            won={drawn.length > 0 ? hits : undefined}
          />
        )}
      </>
    );
  },
});
