import type { Brand } from '@croupier/contracts';
import { msg } from '../../language/messages.js';
import { Facts } from '../../ui/data.js';
import { useDesk } from '../desk.js';
import { ask } from '../kit/confirmation.js';
import { Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { nameOfGame } from '../names.js';
import { nameOfProfile, nameOfWallet } from './brand-draft.js';
import { BrandForm } from './brand-form.js';
import { showKeys } from './new-keys.js';

/** With no id in the address, it makes a new brand. */
export function BrandScreen({ query }: { query: URLSearchParams }) {
  const { may } = useDesk();
  const id = query.get('id');
  if (id !== null) return <OneBrand id={id} />;
  if (!may.changeDeployment) return <p class="empty">{msg("Only the deployment's operator can make a brand.")}</p>;
  return <BrandForm />;
}

function OneBrand({ id }: { id: string }) {
  const { staff, may } = useDesk();

  const replaceKeys = () =>
    ask({
      name: msg('Replace the keys'),
      isGrave: true,
      effects: [
        msg(
          'The brand {id} will get three new keys, and its old ones will stop working. Until its systems have the new ones, they cannot launch games or move money.',
          { id },
        ),
      ],
      async send(signature, keyed) {
        showKeys(await staff.changeBrand(id, { replaceKeys: true, ...signature }, keyed));
        return msg('The keys are replaced.');
      },
    });

  return (
    <Read from={useReading(() => staff.brand(id))}>
      {(brand) => (
        <>
          <Panel
            title={brand.name}
            tools={
              may.changeDeployment && (
                <button class="button" onClick={replaceKeys}>
                  {msg('Replace the keys…')}
                </button>
              )
            }
          >
            <Summary {...brand} />
          </Panel>
          {may.changeDeployment && <BrandForm key={JSON.stringify(brand)} brand={brand} />}
        </>
      )}
    </Read>
  );
}

function Summary({ id, wallet, providerUrl, currencies, games, profile, origins }: Brand) {
  return (
    <Facts
      of={{
        [msg('Id')]: <code>{id}</code>,
        [msg('Wallet')]: nameOfWallet(wallet?.protocol ?? ''),
        [msg("The wallet's URL")]: wallet ? <code>{wallet.url}</code> : undefined,
        [msg('The URL that it calls')]: providerUrl ? <code>{providerUrl}</code> : undefined,
        [msg('Currencies')]: currencies?.join(', ') ?? msg('currencies|All'),
        [msg('Games')]: games?.map(nameOfGame).join(', ') ?? msg('games|All'),
        [msg('Profile')]: nameOfProfile(profile),
        [msg('Pages that may frame its games')]: origins.join(', ') || msg('pages|None'),
      }}
    />
  );
}
