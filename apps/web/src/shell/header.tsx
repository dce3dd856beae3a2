import { msg, rich } from '../language/messages.js';
import { currency } from '../session/currency.js';
import { launched } from '../session/launched.js';
import { player } from '../session/session.js';
import { useTimePlayed } from '../session/sitting.js';
import { purse } from '../session/till.js';
import { isMuted, toggleMute } from '../sound/synth.js';
import { Amount } from '../ui/amount.js';
import { Icon } from '../ui/icon.js';
import { Brand } from './brand.js';
import { place } from './location.js';

const LINKS = [
  ['', msg('Games')],
  ['history', msg('History')],
  ['fairness', msg('Fairness')],
  ['verify', msg('Verify')],
  ['account', msg('Limits')],
] as const;

export function Header() {
  return (
    <header class="header">
      <Brand href="#/" />
      <MainLinks links={LINKS} />
      {player.value && <Wallet />}
      <MuteButton />
    </header>
  );
}

export function MainLinks({ links }: { links: readonly (readonly [path: string, label: string])[] }) {
  const [section] = place.value.path;
  return (
    <nav aria-label={msg('Main')}>
      {links.map(([path, label]) => (
        <a href={`#/${path}`} aria-current={path === (section === 'play' ? '' : section) ? 'page' : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

export function MuteButton() {
  return (
    <button class="button icon-only" aria-label={msg('Mute')} aria-pressed={isMuted.value} onClick={toggleMute}>
      <Icon name={isMuted.value ? 'muted' : 'sound'} />
    </button>
  );
}

export function Wallet() {
  const timePlayed = useTimePlayed();
  const code = currency.value;
  const held = purse.value;
  if (code === undefined) return null;
  const isFixed = launched() !== undefined;
  const net = (
    <span data-testid="net">
      <Amount value={held.net(code)} currency={code} isSigned isBare />
    </span>
  );
  return (
    <div class="wallet">
      <a href="#/account" class="wallet-figures">
        <strong data-testid="balance">
          <Amount value={held.balance(code)} currency={code} isBare={!isFixed} />
        </strong>
        <small>
          {rich('Net {net}', { net })} · {timePlayed}
        </small>
      </a>
      {!isFixed && (
        <select
          aria-label={msg('Currency')}
          value={code}
          onChange={(event) => currency.choose(event.currentTarget.value)}
        >
          {[...new Set([code, ...held.currencies])].map((option) => (
            <option>{option}</option>
          ))}
        </select>
      )}
    </div>
  );
}
