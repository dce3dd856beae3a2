import Fraction from 'fraction.js';
import { useMemo } from 'preact/hooks';
import { sounds } from '../../sound/sounds.js';
import { Table } from '../../ui/data.js';
import { Select } from '../../ui/fields.js';
import { percent } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { upTo, useBeat } from '../kit/motion.js';
import { tintOf } from '../kit/tints.js';

type Params = { rows: number; risk: string };
type Draw = { path: ('left' | 'right')[]; slot: number };
type Tables = Record<string, Record<number, string[]>>;

const ROW_MS = 130;
/** Pins are 10 apart across, and this far apart down. */
const DROP = 8.4;

const paysOf = ({ rows, risk }: Params, tables: Tables) => tables[risk]?.[rows] ?? [];

/** The ball after so many rows. Between two pins it hops. */
function ballAt({ path }: Draw, rows: number): { x: number; y: number } {
  const [row, part] = [Math.floor(rows), rows % 1];
  const sideways = (turns: Draw['path']) => turns.reduce((x, turn) => x + (turn === 'right' ? 5 : -5), 0);
  return {
    x: sideways(path.slice(0, row)) + part * sideways(path.slice(row, row + 1)),
    y: DROP * (row + 2 * part ** 2 - part) - 3.6,
  };
}

function Pins({ rows }: { rows: number }) {
  const pin = (row: number, i: number) => <circle cx={10 * i - 5 * (row + 2)} cy={DROP * row} r="1.1" />;
  return useMemo(() => <g fill="#dfe9f5">{upTo(rows).map((row) => upTo(row + 3).map((i) => pin(row, i)))}</g>, [rows]);
}

export default defineGame<Params, unknown, Draw, Tables>({
  rules: [
    'The ball goes left or right at each row of pins, with even chances.',
    'The slot that it lands in sets the prize. More rows and more risk make the edges richer and the middle poorer.',
    'You can drop another ball while one is falling.',
  ],
  defaults: { rows: 12, risk: 'medium' },
  verb: 'Drop',
  overlaps: true,
  durationMs: ({ draw }) => (draw?.path.length ?? 0) * ROW_MS,
  meaning: ({ path }, index) => `Row ${index + 1}: ${path[index]}`,

  Options: ({ params, paytables, set }) => (
    <div class="pair">
      <Select
        label="Risk"
        value={params.risk}
        options={Object.keys(paytables)}
        set={(risk) => set({ ...params, risk })}
      />
      <Select label="Rows" value={params.rows} options={upTo(17).slice(8)} set={(rows) => set({ ...params, rows })} />
    </div>
  ),

  Paytable({ params, paytables }) {
    const chanceOf = (slot: number) =>
      upTo(slot).reduce((ways, i) => ways.mul(params.rows - i).div(i + 1), new Fraction(1, 2 ** params.rows));
    const rows = paysOf(params, paytables).map((pays, slot) => [slot + 1, percent(chanceOf(slot), 4), `${pays}×`]);
    return <Table caption="Paytable" head={['Slot', 'Chance', 'Pays']} rows={rows} />;
  },

  Board({ params, paytables, scene, t, read, earlier = [] }) {
    const { rows } = params;
    const draw = scene?.draw;
    const fallen = read ?? t * rows;
    useBeat(Math.floor(fallen), t, sounds.tick);
    const landed = draw && fallen >= rows ? draw.slot : undefined;
    const balls = [
      ...earlier.map((ball) => ball.draw && ballAt(ball.draw, ball.t * rows)),
      draw && ballAt(draw, fallen),
    ];
    const trail = draw ? upTo(Math.floor(fallen) + 1).map((row) => ballAt(draw, row)) : [];
    const half = 5 * rows + 8;
    return (
      <svg
        class="drawing tall"
        viewBox={`${-half} -8 ${2 * half} ${DROP * rows + 17}`}
        role="img"
        aria-label={landed === undefined ? `${rows} rows of pins` : `The ball is in slot ${landed + 1}`}
      >
        <polyline
          points={trail.map(({ x, y }) => `${x},${y}`).join(' ')}
          fill="none"
          stroke="#ffd35c"
          stroke-width=".7"
          opacity=".5"
        />
        <Pins rows={rows} />
        {paysOf(params, paytables).map((pays, slot) => (
          <g transform={`translate(${10 * slot - 5 * rows} ${DROP * rows + (slot === landed ? 0 : -1.5)})`}>
            <rect x="-4.6" width="9.2" height="7" rx="1.5" fill={slot === landed ? '#fff' : tintOf(pays)} />
            <text y="4.8" font-size={pays.length > 3 ? 3.1 : 3.9} font-weight="800" text-anchor="middle" fill="#0b1118">
              {pays}
            </text>
          </g>
        ))}
        {balls.map((ball) => ball && <circle cx={ball.x} cy={ball.y} r="2.6" fill="#ffd35c" />)}
      </svg>
    );
  },
});
