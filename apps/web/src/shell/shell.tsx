import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { msg } from '../language/messages.js';
import { Alert, Loaded, useLoad } from '../ui/load.js';
import { place } from './location.js';
import { NotFound } from './not-found.js';
import { Notices } from './notices.js';
import type { Route } from './player-routes.js';
import './shell.css';

interface ShellProps {
  header: ComponentChildren;
  footer: ComponentChildren;
  /** What a player can do once their session has ended. */
  afterSignOut?: ComponentChildren;
  children: ComponentChildren;
}

/** What surrounds a page, in the lobby and in a launched game. */
export function Shell({ header, footer, afterSignOut, children }: ShellProps) {
  const main = useRef<HTMLElement>(null);
  const address = place.value.path.join('/');
  const shown = useRef(address);
  // A screen reader is told of a new page only if the focus moves to it.
  useEffect(() => {
    if (shown.current === address) return;
    shown.current = address;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [address]);

  return (
    <>
      <button class="skip" onClick={() => main.current?.focus()}>
        {msg('Skip to the page')}
      </button>
      {header}
      <main ref={main} tabIndex={-1} class="page">
        <Notices afterSignOut={afterSignOut} />
        {children}
      </main>
      {footer}
    </>
  );
}

/** It loads once, so give it a key. */
export function Page({ load }: { load?: Route }) {
  const page = useLoad(async () => (await load?.())?.default ?? NotFound, []);
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (error) return <Alert error={error} />;
  // A module that failed to load stays failed until the document is loaded again.
  return <Loaded from={{ ...page, reload: () => location.reload() }}>{(Shown) => <Shown {...place.value} />}</Loaded>;
}
