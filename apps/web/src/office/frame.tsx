import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { msg } from '../language/messages.js';
import { Brand } from '../shell/brand.js';
import { classes } from '../ui/classes.js';
import { moment } from '../ui/format.js';
import { useTitle } from '../ui/heading.js';
import { useDesk } from './desk.js';
import { freshness, refresh, useReading } from './kit/refresh.js';
import { ROLES } from './names.js';
import { isOpenTo, type Screen, SCREENS } from './screens.js';
import { SearchBox } from './search.js';

interface FrameProps {
  screen: Screen;
  onBrand: (brand?: string) => void;
  onLock: () => void;
  children: ComponentChildren;
}

export function Frame({ screen, onBrand, onLock, children }: FrameProps) {
  const { me } = useDesk();
  useTitle(screen.title);
  return (
    <div class="office">
      <div class="office-bar">
        <Brand href="#/" />
        <SearchBox />
        {me.brand === null && <BrandChoice onBrand={onBrand} />}
        <span class="badge" data-testid="role">
          {ROLES[me.role]}
          {me.brand !== null && ` · ${me.brand}`}
        </span>
        <button class="button" onClick={onLock}>
          {msg('Lock')}
        </button>
      </div>
      <Menu current={screen} />
      <div class="stack office-screen">
        <div class="panel-head">
          <h1>{screen.title}</h1>
          <Freshness />
        </div>
        {children}
      </div>
    </div>
  );
}

function Menu({ current }: { current: Screen }) {
  const desk = useDesk();
  const [isOpen, setOpen] = useState(false);
  const listed = [...SCREENS].filter(([, screen]) => screen.group !== undefined && isOpenTo(desk, screen));
  const groups = [...new Set(listed.map(([, { group }]) => group))];
  return (
    <nav class={classes('office-menu', { open: isOpen })} aria-label={msg('Back office')}>
      <button class="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {msg('Menu')}
      </button>
      {groups.map((group) => (
        <div>
          {group && <small>{group}</small>}
          {listed
            .filter(([, screen]) => screen.group === group)
            .map(([path, screen]) => (
              <a href={`#/office/${path}`} aria-current={screen === current ? 'page' : undefined}>
                {screen.title}
              </a>
            ))}
        </div>
      ))}
    </nav>
  );
}

function BrandChoice({ onBrand }: Pick<FrameProps, 'onBrand'>) {
  const { brand, whole } = useDesk();
  const { result } = useReading(() => whole.brands());
  const known = result && 'value' in result ? result.value : brand === undefined ? [] : [{ id: brand, name: brand }];
  return (
    <select
      aria-label={msg('Brand to look at')}
      value={brand ?? ''}
      onChange={(event) => onBrand(event.currentTarget.value || undefined)}
    >
      <option value="">{msg('All brands')}</option>
      {known.map(({ id, name }) => (
        <option value={id}>{name}</option>
      ))}
      {result && 'error' in result && <option disabled>{msg('This could not be loaded.')}</option>}
    </select>
  );
}

function Freshness() {
  const { isWaiting, failures, since } = freshness.value;
  // With the date, since a screen can be left open overnight.
  const time = moment(new Date(since ?? 0).toISOString());
  const text =
    failures > 0
      ? msg('{failures, plural, one {# part} other {# parts}} failed to load at {time}', { failures, time })
      : msg('As of {time}', { time });
  return (
    <div class="row">
      <span class={failures > 0 && !isWaiting ? 'bad' : 'dim'} role="status" data-testid="freshness">
        {isWaiting ? msg('Refreshing…') : since !== undefined && text}
      </span>
      <button class="button" onClick={refresh}>
        {msg('Refresh')}
      </button>
    </div>
  );
}
