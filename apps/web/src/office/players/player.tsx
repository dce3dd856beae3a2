import type { Player } from '@croupier/contracts';
import { LimitsInForce } from '../../account/limits-in-force.js';
import { msg, rich } from '../../language/messages.js';
import { money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { Ledger } from '../finance/ledger.js';
import { Changes } from '../house/changes.js';
import { playerHref, usePlayerIn } from '../kit/cells.js';
import { ask } from '../kit/confirmation.js';
import { List } from '../kit/list.js';
import { Badge, Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { Correction } from './correction.js';
import { Rounds } from './rounds.js';

export function PlayerScreen({ query }: { query: URLSearchParams }) {
  const player = usePlayerIn(query);
  const { may } = useDesk();
  if (!player.playerId) return <p class="empty">{msg('Find a player with the search box.')}</p>;
  return (
    <>
      <div class="panel-head">
        <div class="row">
          <h2 class="subject">{rich('Player {id}', { id: <bdi>{player.playerId}</bdi> })}</h2>
          <Badge>{player.brand}</Badge>
        </div>
        <div class="row">
          <a class="button" href={playerHref('statement', player)}>
            {msg('Statement')}
          </a>
          <a class="button" href={playerHref('free-rounds', player)}>
            {msg('Free rounds')}
          </a>
        </div>
      </div>
      <div class="columns">
        <Balances {...player} />
        {may.change && <Correction {...player} />}
      </div>
      <Standing {...player} />
      <Rounds player={player} />
      <Ledger player={player} />
      <Changes player={player} />
    </>
  );
}

function Balances({ playerId, brand }: Player) {
  const client = useDesk().staffOf(brand);
  return (
    <Panel title={msg('Balances')}>
      <Read from={useReading(() => client.balances(playerId))}>
        {(balances) => (
          <List
            caption={msg('Balances by currency')}
            empty={msg('This player has no account.')}
            rows={balances}
            columns={[
              { head: msg('Currency'), cell: ({ currency }) => currency },
              { head: msg('Available'), kind: 'numeric', cell: ({ available }) => <strong>{money(available)}</strong> },
              { head: msg('In play'), kind: 'numeric', cell: ({ inPlay }) => money(inPlay) },
            ]}
          />
        )}
      </Read>
    </Panel>
  );
}

function Standing({ playerId, brand }: Player) {
  const { staffOf, may } = useDesk();
  const client = staffOf(brand);
  const limits = useReading(() => client.limits(playerId));

  const suspend = (suspended: boolean) =>
    ask({
      name: suspended ? msg('Suspend the player') : msg('Lift the suspension'),
      isGrave: suspended,
      effects: [
        suspended
          ? msg('New bets by {playerId}, of the brand {brand}, will be refused at once. Open rounds can be finished.', {
              playerId,
              brand,
            })
          : msg('{playerId}, of the brand {brand}, will be able to bet again. Limits and exclusions still hold.', {
              playerId,
              brand,
            }),
      ],
      async send(signature, keyed) {
        await client.setSuspension({ playerId, suspended, ...signature }, keyed);
        return suspended ? msg('The player is suspended.') : msg('The suspension is lifted.');
      },
    });

  return (
    <Panel title={msg('Limits and standing')}>
      <Read from={limits}>
        {(standing) => (
          <>
            <LimitsInForce {...standing} />
            {may.change && (
              <div class="row">
                <button class="button" onClick={() => suspend(!standing.suspended)}>
                  {standing.suspended ? msg('Lift the suspension…') : msg('Suspend the player…')}
                </button>
              </div>
            )}
          </>
        )}
      </Read>
    </Panel>
  );
}
