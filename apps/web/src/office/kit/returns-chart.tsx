import { msg, rich } from '../../language/messages.js';
import { percent } from '../../ui/format.js';
import { nameOfGame } from '../names.js';

interface Range {
  min: string;
  max: string;
}

export interface GameReturnRow {
  game: string;
  rounds: number;
  actual: string;
  /** A game that is no longer offered has none. */
  expected?: Range;
  /** What chance explains. */
  band?: Range;
  deviates?: boolean;
}

/** The axis runs from no return to twice the stakes. Anything more stands at its end. */
const AXIS = [...['0', '0.5', '1', '1.5'].map((share) => percent(share, 0)), `${percent('2', 0)}+`];
const along = (share: string) => Math.min(100, 50 * Number(share));

export function ReturnsChart({ returns, empty }: { returns: GameReturnRow[]; empty: string }) {
  if (returns.length === 0) return <p class="empty">{empty}</p>;
  return (
    <>
      <p class="row returns-key dim">
        <span>
          <i class="actual" /> {msg('Actual')}
        </span>
        <span>
          <i class="expected" /> {msg('Expected')}
        </span>
        {returns.some(({ band }) => band) && (
          <span>
            <i class="band" /> {msg('What chance explains')}
          </span>
        )}
      </p>
      <ul class="returns" aria-label={msg('Return by game')}>
        {returns.map((row) => (
          <Row {...row} />
        ))}
        <li aria-hidden="true">
          <span class="returns-axis">
            {AXIS.map((tick) => (
              <small>{tick}</small>
            ))}
          </span>
        </li>
      </ul>
    </>
  );
}

function Row({ game, rounds, actual, expected, band, deviates }: GameReturnRow) {
  const stated = expected && [...new Set([percent(expected.min), percent(expected.max)])].join('–');
  const span = ({ min, max }: Range) => ({ x: `${along(min)}%`, width: `${along(max) - along(min)}%` });
  const [at, mark] = [`${along(actual)}%`, `${along(expected?.max ?? actual)}%`];
  return (
    <li class={deviates ? 'deviates' : undefined}>
      <span>
        {nameOfGame(game)}{' '}
        <small class="dim">{msg('{rounds, plural, one {# round} other {# rounds}}', { rounds })}</small>
      </span>
      <svg width="100%" height={20} aria-hidden="true">
        <rect class="track" width="100%" y={1} height={18} rx={4} />
        {band && <rect class="band" {...span(band)} y={1} height={18} rx={4} />}
        <line class="gap" x1={mark} x2={at} y1={10} y2={10} />
        {expected && <line class="expected" x1={mark} x2={mark} y2={20} />}
        <circle class="actual" cx={at} cy={10} r={6} />
      </svg>
      <span>
        {stated === undefined
          ? percent(actual)
          : rich('{actual} <small>against {exact}</small>', {
              actual: percent(actual),
              exact: stated,
              small: (text) => <small class="dim">{text}</small>,
            })}
        {deviates && <small class="bad"> {msg('beyond chance')}</small>}
      </span>
    </li>
  );
}
