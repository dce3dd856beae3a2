import type { BrandLook, LaunchedSession } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../language/messages.js';
import { MainLinks, MuteButton, Wallet } from '../shell/header.js';
import { Icon } from '../ui/icon.js';
import { isFramed, tellCasino } from './casino.js';

export const PAGES = [
  ['', msg('Game')],
  ['history', msg('History')],
  ['fairness', msg('Fairness')],
  ['account', msg('Limits')],
] as const;

/** With a session, it has all that a player needs. Without one it only says whose page this is. */
export function LaunchHeader({ brand, session }: { brand?: BrandLook; session?: LaunchedSession }) {
  return (
    <header class="header branded">
      {session?.returnUrl && (
        <a
          class="button icon-only"
          href={session.returnUrl}
          target="_top"
          aria-label={msg('Back to {casino}', { casino: session.brand.name })}
        >
          <Icon name="back" />
        </a>
      )}
      {brand && <BrandMark {...brand} />}
      {session && (
        <>
          <MainLinks links={PAGES} />
          {session.mode === 'demo' && <strong class="play-money">{msg('Play money')}</strong>}
          <Wallet />
          {session.mode === 'real' && <Deposit session={session} />}
          <MuteButton />
        </>
      )}
    </header>
  );
}

function BrandMark({ name, theme: { logo } }: BrandLook) {
  const [isBroken, setBroken] = useState(false);
  return (
    <div class="brand-mark">
      {logo && !isBroken && <img src={logo} alt="" onError={() => setBroken(true)} />}
      <bdi translate={false}>{name}</bdi>
    </div>
  );
}

/** In a frame, the casino's page opens its own cashier. */
function Deposit({ session }: { session: LaunchedSession }) {
  const label = (
    <>
      <Icon name="plus" /> <span>{msg('verb|Deposit')}</span>
    </>
  );
  if (isFramed)
    return (
      <button class="button deposit" onClick={() => tellCasino(session, 'deposit')}>
        {label}
      </button>
    );
  return session.depositUrl ? (
    <a class="button deposit" href={session.depositUrl}>
      {label}
    </a>
  ) : null;
}
