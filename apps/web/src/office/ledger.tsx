import type { OperatorClient } from '@croupier/client';
import { Card, Table } from '../ui/data.js';
import { moment, money, signedMoney, words } from '../ui/format.js';
import { Paged } from '../ui/paged.js';
import { type Desk, PlayerLink, RoundLink } from './desk.js';

export function LedgerDesk({ staff }: Desk) {
  return <Ledger staff={staff} />;
}

const change = (amount: string) => (/[1-9]/.test(amount) ? signedMoney(amount) : <span class="dim">–</span>);

export function Ledger({ staff, playerId }: { staff: OperatorClient; playerId?: string }) {
  return (
    <Card title="Ledger">
      <p class="dim">Oldest first. Each entry's four changes add up to zero.</p>
      <Paged read={(page) => staff.ledger({ ...page, playerId })}>
        {(entries) => (
          <Table
            isWide
            caption="Ledger entries"
            head={['Entry', 'Player', 'Round', 'Cashier', 'Available', 'In play', 'House', 'Balance', 'Time']}
            rows={entries.map(({ kind, playerId, roundId, changes, balance, currency, time }) => [
              words(kind),
              <PlayerLink id={playerId} />,
              <RoundLink id={roundId} />,
              ...[changes.cashier, changes.available, changes.inPlay, changes.house].map(change),
              money(balance, currency),
              moment(time),
            ])}
          />
        )}
      </Paged>
    </Card>
  );
}
