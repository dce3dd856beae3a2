import type { AccountStatement, Player } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { boundsOf, faultsOfDays } from '../kit/calendar.js';
import { usePlayerIn } from '../kit/cells.js';
import { DaysFields, SaveCsv, thisMonth, timeZone, TimeZoneField, UnusableDays, UsualDays } from '../kit/inputs.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Panel } from '../kit/panel.js';
import { PlayerChoice } from '../kit/player-choice.js';
import { Entries } from './ledger.js';

export function StatementScreen({ query }: { query: URLSearchParams }) {
  const player = usePlayerIn(query);
  return (
    <>
      <PlayerChoice screen="statement" player={player} />
      {player.playerId ? (
        <Statement {...player} />
      ) : (
        <p class="empty">{msg("A statement has a player's opening balance, entries and closing balance.")}</p>
      )}
    </>
  );
}

function Statement({ playerId, brand }: Player) {
  const client = useDesk().staffOf(brand);
  const [days, setDays] = useState(thisMonth);
  const range = faultsOfDays(days) ? undefined : { ...boundsOf(days), timeZone: timeZone.value };
  return (
    <Panel title={msg('Statement of {playerId}', { playerId })} tools={<UsualDays value={days} set={setDays} />}>
      <div class="fields thirds">
        <DaysFields value={days} set={setDays} />
        <TimeZoneField />
      </div>
      {range ? (
        <Pages inputs={[JSON.stringify(range)]} read={(page) => client.statement(playerId, { ...range, ...page })}>
          {(statement) => (
            <>
              <Balances {...statement} />
              <div class="panel-head">
                <h3>{msg('Entries, oldest first')}</h3>
                <SaveCsv
                  name={`statement-${days.first}-${days.last}`}
                  read={() => client.statementCsv(playerId, range)}
                />
              </div>
              <Entries entries={statement.items} timeZone={range.timeZone} />
            </>
          )}
        </Pages>
      ) : (
        <UnusableDays />
      )}
    </Panel>
  );
}

function Balances({ opening, closing }: AccountStatement) {
  return (
    <List
      caption={msg('Opening and closing balances')}
      empty={msg('This player has no account.')}
      rows={closing.map((end, i) => ({ start: opening[i], end }))}
      columns={[
        { head: msg('Currency'), cell: ({ end }) => end.currency },
        { head: msg('Opening balance'), kind: 'numeric', cell: ({ start }) => start && money(start.available) },
        { head: msg('In play at the start'), kind: 'numeric', cell: ({ start }) => start && money(start.inPlay) },
        { head: msg('Closing balance'), kind: 'numeric', cell: ({ end }) => <strong>{money(end.available)}</strong> },
        { head: msg('In play at the end'), kind: 'numeric', cell: ({ end }) => money(end.inPlay) },
      ]}
    />
  );
}
