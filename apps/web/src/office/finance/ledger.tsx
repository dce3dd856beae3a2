import type { BookAmounts, LedgerEntry, Player } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { Change, PlayerLink, RoundLink, ShortId, Time } from '../kit/cells.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Panel } from '../kit/panel.js';
import { ENTRY_KINDS, nameOfGame } from '../names.js';

export const BOOKS: [keyof BookAmounts, string][] = [
  ['cashier', msg('Cashier')],
  ['available', msg('Available')],
  ['inPlay', msg('In play')],
  ['house', msg('House')],
];

export function LedgerScreen() {
  return <Ledger />;
}

export function Ledger({ player }: { player?: Player }) {
  const { staff, staffOf } = useDesk();
  const [showsBooks, setShowsBooks] = useState(false);
  const client = player ? staffOf(player.brand) : staff;
  return (
    <Panel
      title={msg('Ledger entries')}
      about={showsBooks ? msg("Newest first. Each entry's four changes add up to zero.") : msg('Newest first.')}
      tools={
        <label class="check">
          <input type="checkbox" checked={showsBooks} onChange={() => setShowsBooks(!showsBooks)} />
          {msg('Show all four books')}
        </label>
      }
    >
      <Pages
        isBrief={player !== undefined}
        read={(page) => client.ledger({ ...page, playerId: player?.playerId, order: 'newest' })}
      >
        {({ items }) => <Entries entries={items} showsPlayer={!player} showsBooks={showsBooks} />}
      </Pages>
    </Panel>
  );
}

interface EntriesProps {
  entries: LedgerEntry[];
  showsPlayer?: boolean;
  showsBooks?: boolean;
  timeZone?: string;
}

export function Entries({ entries, showsPlayer = false, showsBooks, timeZone }: EntriesProps) {
  const books: typeof BOOKS = showsBooks ? BOOKS : [['available', msg('Amount')]];
  return (
    <List
      caption={msg('Entries')}
      empty={msg('No money has moved.')}
      rows={entries}
      columns={[
        { head: msg('Entry'), kind: 'sentence', cell: (entry) => <About {...entry} /> },
        showsPlayer && { head: msg('Player'), cell: (entry) => <PlayerLink {...entry} /> },
        ...books.map(([book, head]) => ({
          head,
          kind: 'numeric' as const,
          cell: ({ changes }: LedgerEntry) => <Change amount={changes[book]} />,
        })),
        { head: msg('Balance'), kind: 'numeric', cell: ({ balance, currency }) => money(balance, currency) },
        { head: msg('Time'), cell: ({ time }) => <Time at={time} timeZone={timeZone} /> },
      ]}
    />
  );
}

function About({ kind, game, roundId, transferId, transactionId, by, reason }: LedgerEntry) {
  const id = transferId ?? transactionId;
  const note = [reason, by?.actor].filter(Boolean).join(' · ');
  return (
    <>
      <strong>{ENTRY_KINDS[kind]}</strong> {id && <ShortId id={id} />}{' '}
      {game && <span class="dim">{nameOfGame(game)}</span>} {roundId && <RoundLink id={roundId} />}
      {note && <bdi class="aside">{note}</bdi>}
    </>
  );
}
