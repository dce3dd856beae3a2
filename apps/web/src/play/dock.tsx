import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { classes } from '../ui/classes.js';
import { Alert } from '../ui/load.js';

/** The header covers the top of the window. */
const UNDER_HEADER = '-64px 0px 0px';

interface DockProps {
  /** The stake's field. */
  stake: ComponentChildren;
  /** Shown over it. */
  offer?: ComponentChildren;
  error: unknown;
  /** A `MainButton`. */
  children: ComponentChildren;
}

/** The stake and the main button. On a phone they stay under the thumb; elsewhere Cash out follows down the page. */
export function Dock({ stake, offer, error, children }: DockProps) {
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
    // Enter, held down, would bet again and again.
    <div class="dock" onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}>
      {offer}
      {stake}
      <div ref={place} class={classes('main-action', { adrift: isOutOfSight })}>
        {children}
      </div>
      {error !== undefined && <Alert error={error} />}
    </div>
  );
}
