import type { WalletTransaction } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { dayIn, faultOfDay } from '../kit/calendar.js';
import { PlayerLink, RoundLink, ShortId, Time } from '../kit/cells.js';
import { DayField, SaveCsv, timeZone, TimeZoneField, UnusableDays } from '../kit/inputs.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Badge, Panel } from '../kit/panel.js';
import { CALL_KINDS } from '../names.js';

export function TransactionsScreen() {
  const { staff } = useDesk();
  const [day, setDay] = useState(() => dayIn(timeZone.value));
  const fault = faultOfDay(day);
  const filter = { day, timeZone: timeZone.value };
  return (
    <Panel
      title={msg("A day's transactions")}
      about={msg("What brands' own wallets have acknowledged, to compare with their books.")}
      tools={!fault && <SaveCsv name={`wallet-transactions-${day}`} read={() => staff.walletTransactionsCsv(filter)} />}
    >
      <div class="fields thirds">
        <DayField label={msg('Day')} value={day} set={setDay} fault={fault} />
        <TimeZoneField />
      </div>
      {fault ? (
        <UnusableDays />
      ) : (
        <Pages inputs={[day, filter.timeZone]} read={(page) => staff.walletTransactions({ ...filter, ...page })}>
          {({ items }) => (
            <List
              caption={msg('Wallet transactions')}
              empty={msg("No brand's wallet had a transaction on this day.")}
              rows={items}
              columns={[
                { head: msg('Transaction'), kind: 'sentence', cell: (row) => <About {...row} /> },
                { head: msg('Player'), cell: (row) => <PlayerLink {...row} /> },
                { head: msg('Round'), cell: ({ roundId }) => <RoundLink id={roundId} /> },
                { head: msg('Amount'), kind: 'numeric', cell: ({ amount, currency }) => money(amount, currency) },
                { head: msg('Time'), cell: ({ time }) => <Time at={time} timeZone={filter.timeZone} /> },
              ]}
            />
          )}
        </Pages>
      )}
    </Panel>
  );
}

function About({ kind, transactionId, walletId, booked }: WalletTransaction) {
  return (
    <>
      <strong>{CALL_KINDS[kind]}</strong> <ShortId id={transactionId} />{' '}
      {!booked && <Badge>{msg('Not in the ledger')}</Badge>}
      {walletId && <span class="aside">{msg("The wallet's id: {walletId}", { walletId })}</span>}
    </>
  );
}
