import type { ComponentChildren } from 'preact';
import { Picture } from '../../art/picture.js';

const MOST_SHOWN = 20;

/** The latest results of a round, as small pictures. */
export function Trail({
  label,
  items,
  draw,
}: {
  label: string;
  items: string[];
  draw: (item: string) => ComponentChildren;
}) {
  return (
    <div class="trail" role="log" aria-label={label}>
      {items.slice(-MOST_SHOWN).map((item) => (
        <Picture label={item}>{draw(item)}</Picture>
      ))}
    </div>
  );
}
