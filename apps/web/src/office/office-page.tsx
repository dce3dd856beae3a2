import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { msg } from '../language/messages.js';
import type { Place } from '../shell/location.js';
import { NotFound } from '../shell/not-found.js';
import { StaffErrors } from '../ui/explain.js';
import { TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { Heading } from '../ui/heading.js';
import { clientOf, type Desk, DeskContext, deskOf } from './desk.js';
import { Frame } from './frame.js';
import { NewKeys } from './house/new-keys.js';
import { Confirmation, forgetActions } from './kit/confirmation.js';
import { isOpenTo, SCREENS } from './screens.js';
import './office.css';

const MAX_KEY_LENGTH = 1_024;

/** The key is only ever in memory: a reload locks the office. */
const unlocked = signal<{ key: string; desk: Desk } | undefined>(undefined);

export default function OfficePage(place: Place) {
  return (
    <StaffErrors>
      <Office {...place} />
    </StaffErrors>
  );
}

function Office({ path: [, name = ''], query }: Place) {
  const screen = SCREENS.get(name);
  if (!screen) return <NotFound />;
  if (!unlocked.value) return <Lock />;
  const { key, desk } = unlocked.value;

  function chooseBrand(brand?: string) {
    unlocked.value = { key, desk: deskOf(key, desk.me, brand) };
    // What the address names may be another brand's.
    if (screen && (screen.group === undefined || !isOpenTo(unlocked.value.desk, screen))) location.hash = '#/office';
    else if (query.has('brand')) location.hash = `#/office/${name}`;
  }

  function lock() {
    forgetActions();
    unlocked.value = undefined;
  }

  return (
    <DeskContext.Provider value={desk}>
      <Frame screen={screen} onBrand={chooseBrand} onLock={lock}>
        {isOpenTo(desk, screen) ? (
          <screen.Shown key={`${desk.brand ?? ''}?${query.toString()}`} query={query} />
        ) : (
          <p class="empty">{msg('This screen is not open to your key, or not while you look at one brand.')}</p>
        )}
        <Confirmation />
        <NewKeys />
      </Frame>
    </DeskContext.Provider>
  );
}

function Lock() {
  const [text, setText] = useState('');
  async function unlock() {
    const key = text.trim();
    if (!/^[\x21-\x7e]+$/.test(key)) throw new Error(msg('A key has only printable ASCII characters, and no spaces.'));
    const { role, brand } = await clientOf(key).me();
    if (role === 'player') throw new Error(msg("That is a player's token. The back office needs a key."));
    unlocked.value = { key, desk: deskOf(key, { role, brand }) };
  }
  return (
    <section class="card narrow">
      <Heading title={msg('Back office')}>
        {msg('Enter an operator, support or auditor key, of the deployment or of one brand. The key is not stored.')}
      </Heading>
      <Form action={msg('Unlock')} onSubmit={unlock}>
        <TextField label={msg('Key')} isSecret value={text} set={setText} maxLength={MAX_KEY_LENGTH} required />
      </Form>
    </section>
  );
}
