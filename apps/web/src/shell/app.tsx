import { msg } from '../language/messages.js';
import { player } from '../session/session.js';
import { Footer } from './footer.js';
import { Header } from './header.js';
import { place } from './location.js';
import { ROUTES } from './routes.js';
import { Page, Shell } from './shell.js';

export function App() {
  const { path } = place.value;
  const enterToken = (
    <button class="button" onClick={() => (player.value = undefined)}>
      {msg('Enter a token')}
    </button>
  );
  return (
    <Shell header={<Header />} footer={<Footer />} afterSignOut={enterToken}>
      <Page key={path.join('/')} load={ROUTES.get(path[0] ?? '')} />
    </Shell>
  );
}
