/** A brand's keys come in one answer only, so they stay on top of every screen until the person has stored them. */
import type { Brand } from '@croupier/contracts';
import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Copyable } from '../kit/copyable.js';
import { Dialog } from '../kit/dialog.js';

const shown = signal<Brand | undefined>(undefined);

export function showKeys(brand: Brand): void {
  shown.value = brand;
}

export function NewKeys() {
  return shown.value ? <Keys brand={shown.value} /> : null;
}

function Keys({ brand: { name, key: operatorKey, supportKey, auditorKey } }: { brand: Brand }) {
  const [isStored, setStored] = useState(false);
  return (
    <Dialog title={msg('The keys of {name}', { name })}>
      <p class="warn">{msg('They are shown only this once. A key that is lost can only be replaced.')}</p>
      <Copyable label={msg('Operator key')} text={operatorKey ?? ''} />
      <Copyable label={msg('Support key')} text={supportKey ?? ''} />
      <Copyable label={msg('Auditor key')} text={auditorKey ?? ''} />
      <div class="panel-head">
        <label class="check">
          <input type="checkbox" checked={isStored} onChange={() => setStored(!isStored)} />
          {msg('I have stored these keys')}
        </label>
        <button class="button primary" disabled={!isStored} onClick={() => (shown.value = undefined)}>
          {msg('dialog|Close')}
        </button>
      </div>
    </Dialog>
  );
}
