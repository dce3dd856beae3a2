import type { ComponentChildren } from 'preact';
import { Table } from '../../ui/data.js';
import type { Machine } from './reels.js';
import type { Theme } from './slot.js';
import { nameIn, SlotSymbol } from './symbol.js';

/** By symbol, then by how many of it. */
export type Pays = Record<string, Partial<Record<number, string | number>>>;

interface PaysProps {
  caption: string;
  theme: Theme;
  pays: Pays;
  /** One more column. */
  extra?: [heading: string, cell: (symbol: string) => ComponentChildren];
}

export function SymbolPays({ caption, theme, pays, extra }: PaysProps) {
  const counts = [2, 3, 4, 5].filter((count) => Object.values(pays).some((row) => row[count] !== undefined));
  const rows = Object.entries(pays).map(([id, row]) => [
    <span class="slot-legend">
      <SlotSymbol theme={theme} id={id} /> <span aria-hidden="true">{nameIn(theme, id)}</span>
    </span>,
    ...(extra ? [extra[1](id)] : []),
    ...counts.map((count) => row[count] ?? '–'),
  ]);
  return <Table caption={caption} head={[caption, ...(extra ? [extra[0]] : []), ...counts]} rows={rows} />;
}

export function Lines({ lines, heights }: Pick<Machine, 'lines' | 'heights'>) {
  const tallest = Math.max(...heights);
  const y = (reel: number, row: number) => 10 * (row + (tallest - (heights[reel] ?? 0)) / 2) + 5;
  return (
    <details>
      <summary>The lines</summary>
      <div class="slot-lines">
        {lines.map((rows, i) => (
          <svg
            viewBox={`0 0 50 ${10 * tallest}`}
            role="img"
            aria-label={`Line ${i + 1}: rows ${rows.map((row) => row + 1).join(', ')}`}
          >
            <polyline points={rows.map((row, reel) => `${10 * reel + 5},${y(reel, row)}`).join(' ')} />
          </svg>
        ))}
      </div>
    </details>
  );
}
