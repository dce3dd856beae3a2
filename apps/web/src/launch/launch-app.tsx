import type { BrandLook, LaunchedSession } from '@croupier/contracts';
import type { ComponentChildren } from 'preact';
import { LANGUAGES } from '../language/languages.js';
import { msg } from '../language/messages.js';
import { isSignedOut } from '../session/connection.js';
import { lookAgain, seatLaunched } from '../session/session.js';
import { place } from '../shell/location.js';
import { Page, Shell } from '../shell/shell.js';
import { setSiteName } from '../ui/heading.js';
import { Loaded, useLoad } from '../ui/load.js';
import type { Arrival } from './arrival.js';
import { talkToCasino } from './casino.js';
import { DeadEnd, WayBack } from './dead-end.js';
import { LaunchHeader, PAGES } from './launch-header.js';
import { routesOf } from './routes.js';
import './launch.css';

export function LaunchApp(arrival: Arrival) {
  const { brand } = arrival;
  if (brand) setSiteName(brand.name);
  if ('mishap' in arrival)
    return (
      <Bare brand={brand}>
        <DeadEnd why={arrival.mishap} />
      </Bare>
    );
  return arrival.session.mode === 'round' ? <OneRound {...arrival} /> : <OneGame {...arrival} />;
}

interface SessionProps {
  session: LaunchedSession;
}

function Bare({ brand, children }: { brand?: BrandLook; children: ComponentChildren }) {
  return (
    <Shell header={<LaunchHeader brand={brand} />} footer={null}>
      {children}
    </Shell>
  );
}

function OneRound({ session }: SessionProps) {
  return (
    <Bare brand={session.brand}>
      <Page load={() => import('./linked-round.js')} />
    </Bare>
  );
}

async function enter(session: LaunchedSession): Promise<boolean> {
  try {
    await seatLaunched(session.token);
  } catch (error) {
    if (isSignedOut(error)) return false;
    throw error;
  }
  talkToCasino(session, lookAgain);
  return true;
}

function OneGame({ session }: SessionProps) {
  const entry = useLoad(() => enter(session), []);
  const { path } = place.value;
  if (!entry.result || 'error' in entry.result || !entry.result.value)
    return (
      <Bare brand={session.brand}>
        <Loaded from={entry}>{() => <DeadEnd why="expired" />}</Loaded>
      </Bare>
    );
  return (
    <Shell
      header={<LaunchHeader brand={session.brand} session={session} />}
      footer={<Footer />}
      afterSignOut={<WayBack />}
    >
      <Page key={path.join('/')} load={routesOf(session.game).get(path[0] ?? '')} />
    </Shell>
  );
}

/** On a phone, a game's header has no room for these links. */
function Footer() {
  return (
    <footer class="footer">
      <span>
        {msg('Every result is committed to before you bet, and can be checked after.')}{' '}
        {LANGUAGES.get(document.documentElement.lang)?.caveat}
      </span>
      {PAGES.slice(1).map(([path, label]) => (
        <a href={`#/${path}`}>{label}</a>
      ))}
    </footer>
  );
}
