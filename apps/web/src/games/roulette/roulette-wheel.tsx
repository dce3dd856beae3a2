import { useMemo } from 'preact/hooks';
import { Lettering } from '../../art/picture.js';
import { Wedges } from '../../art/table.js';
import { sounds } from '../../sound/sounds.js';
import { easeOut, useBeat } from '../kit/motion.js';

/** The pockets of a single-zero wheel, clockwise. */
const POCKETS = '0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26'
  .split(' ')
  .map(Number);
const FILLS = POCKETS.map((_, i) => (i === 0 ? '#12805a' : i % 2 === 1 ? '#c4233a' : '#1d2733'));

const angleOf = (index: number) => ((index + 0.5) * 360) / POCKETS.length;

export function RouletteWheel({ pocket, t }: { pocket?: number; t: number }) {
  const index = POCKETS.indexOf(pocket ?? -1);
  const rest = index < 0 ? 0 : 1 - easeOut(t);
  const ball = angleOf(index) - 1_440 * rest;
  const hasLanded = index >= 0 && t === 1;
  useBeat(Math.floor(ball / 45), t, sounds.tick);
  const face = useMemo(
    () => (
      <g>
        <Wedges fills={FILLS} inner={26} outer={43} />
        {POCKETS.map((number, i) => (
          <text
            x="50"
            y="12.5"
            font-size="4.4"
            font-weight="700"
            text-anchor="middle"
            fill="#fff"
            transform={`rotate(${angleOf(i)} 50 50)`}
          >
            {number}
          </text>
        ))}
      </g>
    ),
    [],
  );
  return (
    <svg
      class="roulette-wheel"
      viewBox="0 0 100 100"
      role="img"
      aria-label={hasLanded ? `The ball is in ${pocket}` : 'The wheel'}
    >
      <circle cx="50" cy="50" r="49" fill="#5a3418" stroke="#d9a03a" stroke-width="1.2" />
      <g transform={`rotate(${360 * rest} 50 50)`}>{face}</g>
      <circle cx="50" cy="50" r="34.5" fill="none" stroke="#d9a03a" stroke-width=".5" />
      <circle cx="50" cy="50" r="26" fill="#3d2310" stroke="#d9a03a" stroke-width=".8" />
      <circle cx="50" cy="50" r={hasLanded ? 16 : 4} fill={hasLanded ? FILLS[index] : '#f5c451'} stroke="#f5c451" />
      {hasLanded ? (
        <Lettering size={17} fill="#fff">
          {String(pocket)}
        </Lettering>
      ) : (
        <path
          d="M50 35v30M35 50h30"
          stroke="#f5c451"
          stroke-width="2.5"
          stroke-linecap="round"
          transform={`rotate(${360 * rest} 50 50)`}
        />
      )}
      {index >= 0 && t > 0 && (
        <circle
          cx="50"
          cy={19.7 - 15.5 * Math.min(1, rest * 14)}
          r="2.4"
          fill="#fff"
          transform={`rotate(${ball} 50 50)`}
        />
      )}
    </svg>
  );
}
