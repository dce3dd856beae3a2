import type { ComponentChildren } from 'preact';
import { sounds } from '../../sound/sounds.js';
import { easeOut, upTo, useBeat } from './motion.js';
import './reel-strip.css';

const TRAVEL = 34;
const EITHER_SIDE = 5;

interface StripProps {
  /** The item that stops under the pointer is at 0. */
  item: (offset: number) => { tint: string; content: ComponentChildren };
  t: number;
  /** How many cards have passed at full speed, before the result was known. */
  runUp?: number;
  isDecided: boolean;
}

/** A row of cards that slides under a pointer and slows to a stop. */
export function ReelStrip({ item, t, runUp = 0, isDecided }: StripProps) {
  const position = TRAVEL * (easeOut(t) - 1) + runUp;
  const nearest = Math.round(position);
  useBeat(nearest, t, sounds.tick);
  return (
    <div class="reel-strip" aria-hidden="true">
      {upTo(2 * EITHER_SIDE + 1).map((i) => {
        const offset = nearest + i - EITHER_SIDE;
        const { tint, content } = item(offset);
        return (
          <div
            key={offset}
            class={isDecided && offset === 0 ? 'landed' : undefined}
            style={{ '--tint': tint, '--at': offset - position }}
          >
            {content}
          </div>
        );
      })}
    </div>
  );
}
