import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { classes } from '../ui/classes.js';
import { Alert } from '../ui/load.js';

/** The header covers the top of the window. */
const UNDER_HEADER = '-64px 0px 0px';

/** The place of a game's one big button. If that is Cash out, it follows the player down the page. */
export function MainAction({ error, children }: { error: unknown; children: ComponentChildren }) {
  const place = useRef<HTMLDivElement>(null);
  const [isOutOfSight, setOutOfSight] = useState(false);
  useEffect(() => {
    const note = (entries: IntersectionObserverEntry[]) =>
      setOutOfSight((entries.at(-1)?.intersectionRatio ?? 1) < 0.9);
    const observer = new IntersectionObserver(note, { rootMargin: UNDER_HEADER, threshold: 0.9 });
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={place} class={classes('main-action', { adrift: isOutOfSight })}>
      {error !== undefined && <Alert error={error} />}
      {children}
    </div>
  );
}
