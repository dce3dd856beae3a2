import { msg } from '../../language/messages.js';
import { money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { isZero, PlayerLink, RoundLink, Time } from '../kit/cells.js';
import { List } from '../kit/list.js';
import { Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { nameOfGame } from '../names.js';
import { filterOf, type View } from './view.js';

export function LargestWins(view: View) {
  const { staff } = useDesk();
  const reading = useReading(() => staff.largestWins(filterOf(view)), [JSON.stringify(view)]);
  return (
    <Panel title={msg('Largest wins')}>
      <Read from={reading}>
        {({ items }) => (
          <List
            caption={msg('The largest payouts')}
            empty={msg('Nobody has won in these days.')}
            rows={items}
            columns={[
              { head: msg('Game'), cell: ({ game }) => nameOfGame(game) },
              { head: msg('Player'), cell: (win) => <PlayerLink {...win} /> },
              { head: msg('Round'), cell: ({ roundId }) => <RoundLink id={roundId} /> },
              {
                head: msg('Stake'),
                kind: 'numeric',
                cell: ({ stake, currency }) => (isZero(stake) ? msg('Free round') : money(stake, currency)),
              },
              {
                head: msg('Payout'),
                kind: 'numeric',
                cell: ({ payout, currency }) => <strong class="good">{money(payout, currency)}</strong>,
              },
              view.isConverted && {
                head: msg('Worth'),
                kind: 'numeric',
                cell: ({ worth }) => worth && money(worth, view.currency),
              },
              { head: msg('Time'), cell: ({ settledAt }) => <Time at={settledAt} timeZone={view.timeZone} /> },
            ]}
          />
        )}
      </Read>
    </Panel>
  );
}
