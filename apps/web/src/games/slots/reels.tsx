import { classes } from '../../ui/classes.js';
import { upTo } from '../kit/motion.js';
import { cellsOf, type Spin, type Theme } from './slot.js';
import { SlotSymbol } from './symbol.js';

const BLUR_SYMBOLS = 4;

export interface Machine {
  theme: Theme;
  /** The ids of its symbols. */
  symbols: string[];
  /** The rows of each reel. */
  heights: number[];
  /** Each line's row on each reel. */
  lines: number[][];
}

interface ReelsProps extends Machine {
  spin?: Spin;
  /** How many reels have stopped. */
  stopped: number;
  /** In the verifier, how many cells are known. */
  known?: number;
  showsWins: boolean;
}

export function Reels({ theme, symbols, heights, lines, spin, stopped, known = Infinity, showsWins }: ReelsProps) {
  // In a special spin only the inner reels turn.
  const turns = (reel: number) => spin?.type !== 'special' || (reel > 0 && reel < heights.length - 1);
  const firstOf = (reel: number) => heights.slice(0, reel).reduce((sum, rows, i) => sum + (turns(i) ? rows : 0), 0);
  const idle = (n: number) => symbols[(n * 7 + 2) % symbols.length] ?? '';
  const wins = (showsWins && spin?.wins) || [];
  const pays = (reel: number, row: number, id: string) =>
    wins.some(({ line, symbol, count }) => (line ? reel < count && lines[line - 1]?.[reel] === row : symbol === id));

  function cellOf(reel: number, row: number) {
    const cell = firstOf(reel) + row;
    const id = !spin ? idle(cell) : turns(reel) && cell < known ? cellsOf(spin)[cell] : undefined;
    const isPaid = id !== undefined && pays(reel, row, id);
    return (
      <div class={classes('slot-cell', { paid: isPaid, unpaid: wins.length > 0 && !isPaid })}>
        {id !== undefined && <SlotSymbol theme={theme} id={id} />}
      </div>
    );
  }

  return (
    <div class="reels" role="group" aria-label="Reels">
      {heights.map((rows, reel) => (
        <div class="reel" style={{ aspectRatio: `1 / ${rows}` }}>
          {reel < stopped || !turns(reel) ? (
            <div key="still" class="reel-still">
              {upTo(rows).map((row) => cellOf(reel, row))}
            </div>
          ) : (
            <div key="turning" class="reel-turning" aria-hidden="true">
              {upTo(2 * BLUR_SYMBOLS).map((i) => (
                <div class="slot-cell">
                  <SlotSymbol theme={theme} id={idle(reel + (i % BLUR_SYMBOLS))} />
                </div>
              ))}
            </div>
          )}
        </div>
      ))}
    </div>
  );
}
