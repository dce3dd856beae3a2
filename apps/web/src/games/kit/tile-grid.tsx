import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { upTo } from './motion.js';

export interface Tile {
  label: string;
  class: string;
  content?: ComponentChildren;
  isPressed?: boolean;
  /** Without it, the tile does nothing, but keeps its place for the keyboard. */
  onPick?: () => void;
}

interface GridProps {
  label: string;
  class: string;
  columns: number;
  count: number;
  tile: (index: number) => Tile;
}

/** One stop for the Tab key; the arrows, Home and End move within it. */
export function TileGrid({ label, class: look, columns, count, tile }: GridProps) {
  const [focused, setFocused] = useState(0);
  const current = Math.min(focused, count - 1);

  function move(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -current,
      End: count - 1 - current,
    };
    const step = (steps as Partial<Record<string, number>>)[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll('button')[current + step]?.focus();
  }

  return (
    <div class={`tile-grid ${look}`} role="group" aria-label={label} style={{ '--columns': columns }} onKeyDown={move}>
      {upTo(count).map((index) => {
        const { label, class: look, content, isPressed, onPick } = tile(index);
        return (
          <button
            type="button"
            class={`tile ${look}`}
            aria-label={label}
            aria-pressed={isPressed}
            aria-disabled={!onPick}
            tabIndex={index === current ? 0 : -1}
            onFocus={() => setFocused(index)}
            onClick={onPick}
          >
            {content}
          </button>
        );
      })}
    </div>
  );
}
