import Fraction from 'fraction.js';
import { Picture } from '../../art/picture.js';
import { Die } from '../../art/table.js';
import { classes } from '../../ui/classes.js';
import { Facts, Table } from '../../ui/data.js';
import { Select, TextField } from '../../ui/fields.js';
import { cut, percent, times } from '../../ui/format.js';
import { defineGame, type House } from '../game-ui.js';
import { returnOf } from '../kit/ladder.js';
import { easeOut, progressOf } from '../kit/motion.js';
import { readTarget, TARGET_LENGTH, targetFault } from '../kit/target.js';
import './dice.css';

type Params = { target: string; condition: 'above' | 'below' };

const RANGES = { above: ['2', '99.99'], below: ['0.01', '98'] } as const;
const ROLLS = 10_001;
const EXAMPLE_WIDTHS = ['98', '75', '49.5', '25', '10', '1', '0.01'];

/** For a winning range that is so wide, out of 100. */
function oddsOf(width: Fraction, settings: House['settings']) {
  return { Pays: times(returnOf(settings).mul(100).div(width)), Chance: percent(width.mul(100).div(ROLLS)) };
}

const mirrored = (target: Fraction) => new Fraction(100).sub(target);

function targetOf({ target, condition }: Params): Fraction | undefined {
  const [least, most] = RANGES[condition];
  return readTarget(target, least, most);
}

export default defineGame<Params, unknown, { roll: string }, null>({
  rules: [
    'The roll is a number from 0.00 to 100.00. Choose a target, and whether to roll above or below it.',
    'The narrower your range, the more it pays. A roll equal to the target loses.',
  ],
  defaults: { target: '50.50', condition: 'above' },
  verb: 'Roll',
  durationMs: () => 450,
  meaning: ({ roll }) => `Roll ${roll}`,
  lacks: ({ target, condition }) => targetFault(target, RANGES[condition][0], RANGES[condition][1]),

  Options: ({ params, set }) => (
    <div class="pair">
      <Select
        label="Roll"
        value={params.condition}
        options={['above', 'below'] as const}
        set={(condition) => set({ condition, target: cut(mirrored(targetOf(params) ?? new Fraction(50)), 2) })}
      />
      <TextField
        label="Target"
        value={params.target}
        set={(target) => set({ ...params, target })}
        inputMode="decimal"
        maxLength={TARGET_LENGTH}
      />
    </div>
  ),

  Paytable: ({ settings }) => (
    <Table
      caption="Paytable"
      head={['Roll below', 'Pays', 'Chance']}
      rows={EXAMPLE_WIDTHS.map((width) => [cut(width, 2), ...Object.values(oddsOf(new Fraction(width), settings))])}
    />
  ),

  Board({ params, settings, scene, editor, ...clock }) {
    const t = progressOf(clock);
    const roll = t > 0 ? scene?.draw?.roll : undefined;
    const at = roll === undefined ? 50 : 50 + (Number(roll) - 50) * easeOut(t);
    const isDecided = roll !== undefined && t === 1;
    const target = targetOf(params);
    const width = target && (params.condition === 'below' ? target : mirrored(target));
    const mark = target?.valueOf() ?? 50;
    return (
      <>
        <p
          class={classes(
            'figure',
            isDecided ? { good: scene?.multiplier !== '0', bad: scene?.multiplier === '0' } : { dim: true },
          )}
        >
          {isDecided ? roll : at.toFixed(2)}
        </p>
        <div class={`dice-track ${params.condition}`} style={{ '--target': `${mark}%`, '--roll': `${at}%` }}>
          <span class="dice-marker" style={{ rotate: `${easeOut(t)}turn` }}>
            <Picture>
              <Die face={1 + Math.min(5, Math.floor(at * 0.06))} />
            </Picture>
          </span>
          <input
            type="range"
            aria-label="Slide the target"
            min={2}
            max={98}
            step={0.5}
            value={mark}
            disabled={!editor}
            onInput={(event) => editor?.set({ ...params, target: cut(event.currentTarget.value, 2) })}
          />
          <div class="dice-scale" aria-hidden="true">
            {[0, 25, 50, 75, 100].map((tick) => (
              <span>{tick}</span>
            ))}
          </div>
        </div>
        <Facts
          look="stats"
          of={{ [`Roll ${params.condition}`]: target ? cut(target, 2) : '–', ...(width && oddsOf(width, settings)) }}
        />
      </>
    );
  },
});
