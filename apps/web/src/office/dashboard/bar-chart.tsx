import type Fraction from 'fraction.js';
import { nameOfPeriod } from '../kit/calendar.js';
import { marksFor } from './scale.js';

export interface Bar {
  period: string;
  /** Decimal text. It is a float only as a length. */
  value: string;
  /** The exact figure, for a person. */
  text: string;
}

interface ChartProps {
  /** What the picture shows, in a sentence. */
  label: string;
  bars: Bar[];
  tone: 'gold' | 'green' | 'blue';
  isWhole?: boolean;
}

/** In pixels. Widths are shares, so that the text keeps its size in any column. */
const [HEIGHT, TOP, BOTTOM] = [156, 8, 132];
const BAR_SHARE = 0.72;

const SHORT = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 3 });
const nameOfMark = (mark: Fraction) => SHORT.format(mark.valueOf()).replace('-', '−');

export function BarChart({ label, bars, tone, isWhole }: ChartProps) {
  const marks = marksFor(
    bars.map(({ value }) => value),
    isWhole,
  );
  const [high, low] = [Number(marks[0]), Number(marks.at(-1))];
  const yOf = (value: number) => TOP + ((high - value) / (high - low)) * (BOTTOM - TOP);
  const xOf = (slots: number) => `${(100 * slots) / bars.length}%`;
  const gutter = Math.max(...marks.map((mark) => nameOfMark(mark).length));
  const [first, last] = [bars[0], bars.at(-1)];
  return (
    <div class={`chart ${tone}`} style={{ paddingLeft: `calc(${gutter}ch + 8px)` }}>
      <svg role="img" aria-label={label} width="100%" height={HEIGHT}>
        {marks.map((mark) => (
          <g transform={`translate(0 ${yOf(mark.valueOf())})`}>
            <line x2="100%" class={mark.equals(0) ? 'zero' : undefined} />
            <text x={-6} y={4} text-anchor="end">
              {nameOfMark(mark)}
            </text>
          </g>
        ))}
        {bars.map(({ period, value, text }, i) => {
          const [zero, end] = [yOf(0), yOf(Number(value))];
          const height = Number(value) === 0 ? 0 : Math.max(1, Math.abs(end - zero));
          return (
            <g class="bar">
              <title>{`${nameOfPeriod(period)}: ${text}`}</title>
              <rect class="hover-area" x={xOf(i)} width={xOf(1)} y={TOP} height={BOTTOM - TOP} />
              <rect
                class={end > zero ? 'below' : 'above'}
                x={xOf(i + (1 - BAR_SHARE) / 2)}
                width={xOf(BAR_SHARE)}
                y={end > zero ? zero : zero - height}
                height={height}
                rx={1.5}
              />
            </g>
          );
        })}
        <text y={HEIGHT - 4}>{first && nameOfPeriod(first.period, false)}</text>
        <text x="100%" y={HEIGHT - 4} text-anchor="end">
          {last && nameOfPeriod(last.period, false)}
        </text>
      </svg>
    </div>
  );
}
