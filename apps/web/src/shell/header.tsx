import { currency } from '../session/currency.js';
import { player } from '../session/session.js';
import { useTimePlayed } from '../session/sitting.js';
import { purse } from '../session/till.js';
import { isMuted, toggleMute } from '../sound/synth.js';
import { money, signedMoney } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { Brand } from './brand.js';
import { place } from './location.js';

const LINKS = [
  ['', 'Games'],
  ['history', 'History'],
  ['fairness', 'Fairness'],
  ['verify', 'Verify'],
  ['account', 'Limits'],
] as const;

export function Header() {
  const [section] = place.value.path;
  return (
    <header class="header">
      <Brand href="#/" />
      <nav aria-label="Main">
        {LINKS.map(([path, label]) => (
          <a href={`#/${path}`} aria-current={path === (section === 'play' ? '' : section) ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {player.value && <Wallet />}
      <button class="button icon-only" aria-label="Mute" aria-pressed={isMuted.value} onClick={toggleMute}>
        <Icon name={isMuted.value ? 'muted' : 'sound'} />
      </button>
    </header>
  );
}

function Wallet() {
  const timePlayed = useTimePlayed();
  const code = currency.value;
  const held = purse.value;
  if (code === undefined) return null;
  return (
    <div class="wallet">
      <a href="#/account" class="wallet-figures">
        <strong data-testid="balance">{money(held.balance(code))}</strong>
        <small>
          Net <span data-testid="net">{signedMoney(held.net(code))}</span> · {timePlayed}
        </small>
      </a>
      <select aria-label="Currency" value={code} onChange={(event) => currency.choose(event.currentTarget.value)}>
        {[...new Set([code, ...held.currencies])].map((option) => (
          <option>{option}</option>
        ))}
      </select>
    </div>
  );
}
