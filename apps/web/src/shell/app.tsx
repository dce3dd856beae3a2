import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { isOffline } from '../session/connection.js';
import { Alert, Loaded, useLoad } from '../ui/load.js';
import { Header } from './header.js';
import { place } from './location.js';
import { NotFound } from './not-found.js';
import { ROUTES } from './routes.js';
import './shell.css';

export function App() {
  const main = useRef<HTMLElement>(null);
  const { path } = place.value;
  const address = path.join('/');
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
        Skip to the page
      </button>
      <Header />
      <main ref={main} tabIndex={-1} class="page">
        <div role="status">
          {isOffline.value && <p class="offline">Connection lost. Trying again; no bet will be placed twice.</p>}
        </div>
        <Page key={address} name={path[0] ?? ''} />
      </main>
      <footer class="footer">
        <span>Every result is committed to before you bet, and can be checked after.</span>
        <a href="#/account">Limits and self-exclusion</a>
        <a href="#/office">Back office</a>
        <a href="docs">API</a>
      </footer>
    </>
  );
}

function Page({ name }: { name: string }) {
  const page = useLoad(async () => (await ROUTES.get(name)?.())?.default ?? NotFound, [name]);
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (error) return <Alert error={error} />;
  // A module that failed to load stays failed until the document is loaded again.
  return <Loaded from={{ ...page, reload: () => location.reload() }}>{(Shown) => <Shown {...place.value} />}</Loaded>;
}
