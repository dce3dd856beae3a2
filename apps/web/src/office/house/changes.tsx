import type { ChangeRecord, Player } from '@croupier/contracts';
import { SETTERS } from '../../account/limit-names.js';
import { msg } from '../../language/messages.js';
import { useDesk } from '../desk.js';
import { PlayerLink, Time } from '../kit/cells.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Panel } from '../kit/panel.js';
import { describeChange } from './describe-change.js';

export function ChangesScreen() {
  return <Changes />;
}

export function Changes({ player }: { player?: Player }) {
  const { staff, staffOf } = useDesk();
  const client = player ? staffOf(player.brand) : staff;
  return (
    <Panel title={msg('Changes')} about={msg('Switches, limits and exclusions, newest first.')}>
      <Pages
        isBrief={player !== undefined}
        read={(page) => client.controlChanges({ ...page, playerId: player?.playerId, order: 'newest' })}
      >
        {({ items }) => (
          <List
            caption={msg('Record of changes')}
            empty={msg('Nothing has been changed.')}
            rows={items}
            columns={[
              { head: msg('Change'), kind: 'sentence', cell: (change) => <Sentence {...change} /> },
              !player && {
                head: msg('change|For'),
                cell: (change) => (change.playerId ? <PlayerLink {...change} /> : (change.brand ?? msg('All brands'))),
              },
              { head: msg('change|By'), cell: ({ by }) => <Author {...by} /> },
              { head: msg('Time'), cell: ({ changedAt }) => <Time at={changedAt} /> },
            ]}
          />
        )}
      </Pages>
    </Panel>
  );
}

function Sentence(change: ChangeRecord) {
  return (
    <>
      {describeChange(change)}
      {change.reason && <q class="aside">{change.reason}</q>}
    </>
  );
}

function Author({ role, actor, keyId }: ChangeRecord['by']) {
  return (
    <span class="prose author">
      <bdi>{actor ?? SETTERS[role]}</bdi>
      {keyId && <small class="aside">{msg('Key {keyId}', { keyId })}</small>}
    </span>
  );
}
