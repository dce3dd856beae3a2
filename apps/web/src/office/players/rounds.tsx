import type { Player } from '@croupier/contracts';
import { isWin } from '../../play/result.js';
import { msg } from '../../language/messages.js';
import { money, times } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { Nothing, PlayerLink, RoundLink, Time } from '../kit/cells.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Badge, Panel } from '../kit/panel.js';
import { nameOfGame, STATUSES } from '../names.js';

export function RoundsScreen() {
  return <Rounds />;
}

export function Rounds({ player }: { player?: Player }) {
  const { staff, staffOf } = useDesk();
  const client = player ? staffOf(player.brand) : staff;
  return (
    <Panel title={msg('Latest rounds')}>
      <Pages isBrief={player !== undefined} read={(page) => client.rounds({ ...page, playerId: player?.playerId })}>
        {({ items }) => (
          <List
            caption={msg('Rounds')}
            empty={msg('No rounds yet.')}
            rows={items}
            columns={[
              {
                head: msg('Game'),
                cell: ({ game, freeRoundsId }) => (
                  <>
                    {nameOfGame(game)} {freeRoundsId && <Badge>{msg('Free round')}</Badge>}
                  </>
                ),
              },
              { head: msg('Round'), cell: ({ id }) => <RoundLink id={id} /> },
              !player && { head: msg('Player'), cell: (round) => <PlayerLink {...round} /> },
              { head: msg('Stake'), kind: 'numeric', cell: ({ totalStake, currency }) => money(totalStake, currency) },
              {
                head: msg('Multiplier'),
                kind: 'numeric',
                cell: ({ status, multiplier }) =>
                  status === 'settled' ? times(multiplier ?? '0') : <Badge tone="warn">{STATUSES[status]}</Badge>,
              },
              {
                head: msg('Payout'),
                kind: 'numeric',
                cell: (round) =>
                  round.payout === null ? (
                    <Nothing />
                  ) : (
                    <span class={isWin(round) ? 'good' : 'dim'}>{money(round.payout, round.currency)}</span>
                  ),
              },
              { head: msg('Time'), cell: ({ createdAt }) => <Time at={createdAt} /> },
            ]}
          />
        )}
      </Pages>
    </Panel>
  );
}
