import { type Brand, BrandRequest, Market, NewBrandRequest, WalletProtocol } from '@croupier/contracts';
import { useId, useState } from 'preact/hooks';
import type { ZodType } from 'zod';
import { msg } from '../../language/messages.js';
import { href } from '../../shell/location.js';
import { Select, TextField } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { useDesk } from '../desk.js';
import { ask } from '../kit/confirmation.js';
import { Checks, currenciesOf } from '../kit/inputs.js';
import { Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { nameOfGame } from '../names.js';
import { changesOf, type Draft, draftOf, nameOfProfile, nameOfWallet } from './brand-draft.js';
import { showKeys } from './new-keys.js';

/** The request's schema has each field's own limit. */
const MAX_TEXT_LENGTH = 32 * 1024;

const LABELS = {
  id: msg('Id'),
  name: msg('Name'),
  origins: msg('Pages that may frame its games'),
  logo: msg("The logo's URL"),
  accent: msg('Accent colour'),
  background: msg('Background colour'),
  url: msg("The wallet's URL"),
  operatorId: msg("The casino's id in that protocol"),
  decimals: msg('Decimals'),
  publicKey: msg("The casino's public key, in PEM"),
  secret: msg('Shared secret'),
  privateKey: msg('Our private key, in PEM'),
};

/** Before the question is asked, and by the form's name for the field. */
function check(schema: ZodType, request: object): void {
  const issue = schema.safeParse(request).error?.issues[0];
  if (!issue) return;
  const label = Object.entries(LABELS).find(([name]) => issue.path.includes(name))?.[1];
  throw new Error(`${label ?? issue.path.join('.')}: ${issue.message}`);
}

export function BrandForm({ brand }: { brand?: Brand }) {
  const { staff } = useDesk();
  const start = draftOf(brand);
  const [draft, setDraft] = useState(start);
  const listings = useReading(() => staff.games());
  const bind = <Name extends keyof Draft>(name: Name) => ({
    value: draft[name],
    set: (value: Draft[Name]) => setDraft({ ...draft, [name]: value }),
  });
  const text = (name: keyof typeof LABELS & keyof Draft, more: { hint?: string; placeholder?: string } = {}) => (
    <TextField label={LABELS[name]} {...bind(name)} {...more} maxLength={MAX_TEXT_LENGTH} />
  );

  function save() {
    const { request, effects } = changesOf(start, draft, brand);
    if (!brand) return create({ ...request, id: draft.id.trim(), name: draft.name.trim() }, effects);
    if (effects.length === 0) throw new Error(msg('Nothing has been changed.'));
    check(BrandRequest, request);
    ask({
      subject: JSON.stringify([brand.id, request]),
      name: msg('Change the brand'),
      effects: [msg('The brand {id} will change at once.', { id: brand.id }), ...effects],
      async send(signature, keyed) {
        await staff.changeBrand(brand.id, { ...request, ...signature }, keyed);
        setDraft({ ...draft, secret: '' });
        return msg('The brand is changed.');
      },
    });
  }

  function create(request: NewBrandRequest, effects: string[]) {
    check(NewBrandRequest, request);
    const { id } = request;
    ask({
      subject: JSON.stringify(request),
      name: msg('Make the brand'),
      effects: [
        msg('The brand {id} will be made. Its id and its kind of wallet can never change.', { id }),
        ...effects,
      ],
      async send(signature, keyed) {
        showKeys(await staff.createBrand({ ...request, ...signature }, keyed));
        location.hash = href('office/brand', { id });
        return msg('The brand is made.');
      },
    });
  }

  const kept = brand && msg('Leave it empty to keep the present one.');
  const all = msg('With none ticked, it has them all.');
  return (
    <Panel title={brand ? msg('Settings') : msg('New brand')}>
      <Form action={brand ? msg('Change the brand…') : msg('Make the brand…')} onSubmit={save}>
        <div class="fields thirds">
          {!brand && text('id', { hint: msg('Lower-case letters, digits and hyphens.') })}
          {text('name')}
          <Select<Draft['profile']>
            label={msg('Profile')}
            {...bind('profile')}
            options={[...new Set(['', ...Market.options, start.profile] as const)]}
            name={nameOfProfile}
          />
        </div>
        <Read from={listings}>
          {(games) => (
            <>
              <Checks
                label={msg('Currencies')}
                hint={all}
                {...bind('currencies')}
                options={[...new Set([...currenciesOf(games), ...start.currencies])]}
              />
              <Checks
                label={msg('Games')}
                hint={all}
                {...bind('games')}
                options={[...new Set([...games.map(({ id }) => id), ...start.games])]}
                name={nameOfGame}
              />
            </>
          )}
        </Read>
        <h3>{msg('In its casino')}</h3>
        {text('origins', { hint: msg('Such as https://casino.example, with spaces between.') })}
        <div class="fields thirds">
          {text('logo')}
          {text('accent', { placeholder: '#f5c451' })}
          {text('background', { placeholder: '#0b1118' })}
        </div>
        {(!brand || brand.wallet) && <h3>{msg('Wallet')}</h3>}
        <div class="fields thirds">
          {!brand && (
            <Select<Draft['protocol']>
              label={msg('Where balances are kept')}
              {...bind('protocol')}
              options={['', ...WalletProtocol.options]}
              name={nameOfWallet}
            />
          )}
          {draft.protocol && text('url')}
          {draft.protocol && text('operatorId', { hint: msg("If it is not the brand's id.") })}
          {draft.protocol && text('decimals', { hint: msg('If the wallet keeps fewer than its protocol can carry.') })}
          {draft.protocol === 'softswiss' && (
            <TextField label={LABELS.secret} isSecret hint={kept} {...bind('secret')} maxLength={MAX_TEXT_LENGTH} />
          )}
        </div>
        {draft.protocol === 'hub88' && (
          <div class="columns">
            <PemField label={LABELS.publicKey} {...bind('publicKey')} />
            <PemField label={LABELS.privateKey} hint={kept} {...bind('secret')} />
          </div>
        )}
      </Form>
    </Panel>
  );
}

function PemField({
  label,
  value,
  set,
  hint,
}: {
  label: string;
  value: string;
  set: (pem: string) => void;
  hint?: string;
}) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        rows={5}
        value={value}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => set(event.currentTarget.value)}
      />
      {hint && <small>{hint}</small>}
    </div>
  );
}
