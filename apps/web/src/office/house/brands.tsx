import type { Brand } from '@croupier/contracts';
import { msg } from '../../language/messages.js';
import { href } from '../../shell/location.js';
import { useDesk } from '../desk.js';
import { List } from '../kit/list.js';
import { Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { nameOfProfile, nameOfWallet } from './brand-draft.js';

export function BrandsScreen() {
  const { staff, may } = useDesk();
  return (
    <Panel
      title={msg('Casinos on this server')}
      about={msg("Each brand has its own players and keys, and sees nothing of another's.")}
      tools={
        may.changeDeployment && (
          <a class="button primary" href="#/office/brand">
            {msg('New brand')}
          </a>
        )
      }
    >
      <Read from={useReading(() => staff.brands())}>
        {(brands) => (
          <List
            caption={msg('Brands')}
            empty={msg('Nothing yet.')}
            rows={brands}
            columns={[
              { head: msg('Brand'), kind: 'sentence', cell: (brand) => <Name {...brand} /> },
              { head: msg('Wallet'), cell: ({ wallet }) => nameOfWallet(wallet?.protocol ?? '') },
              {
                head: msg('Currencies'),
                cell: ({ currencies }) => <span class="prose">{currencies?.join(', ') ?? msg('currencies|All')}</span>,
              },
              { head: msg('Games'), cell: ({ games }) => games?.length ?? msg('games|All') },
              { head: msg('Profile'), cell: ({ profile }) => nameOfProfile(profile) },
            ]}
          />
        )}
      </Read>
    </Panel>
  );
}

function Name({ id, name }: Brand) {
  return (
    <>
      <a href={href('office/brand', { id })}>
        <bdi>{name}</bdi>
      </a>
      <code class="aside">{id}</code>
    </>
  );
}
