import { MAX_SEARCH_HITS, type SearchHit } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../language/messages.js';
import { href, place } from '../shell/location.js';
import { money, words } from '../ui/format.js';
import { useDesk } from './desk.js';
import { Nothing, PlayerLink, RoundLink, ShortId, Time } from './kit/cells.js';
import { List } from './kit/list.js';
import { Badge, Panel, Read } from './kit/panel.js';
import { refresh, useReading } from './kit/refresh.js';
import { CALL_KINDS, ENTRY_KINDS, nameOfGame } from './names.js';

const MAX_QUERY_LENGTH = 255;

const KINDS: Record<SearchHit['kind'], string> = {
  player: msg('Player'),
  round: msg('Round'),
  transfer: msg('Transfer'),
  transaction: msg('Wallet transaction'),
};

export function SearchBox() {
  const [text, setText] = useState(place.value.query.get('q') ?? '');
  function search(event: Event) {
    event.preventDefault();
    if (text.trim() === '') return;
    const to = href('office/search', { q: text.trim() });
    if (location.hash === to) refresh();
    else location.hash = to;
  }
  return (
    <form role="search" class="field-row" onSubmit={search}>
      <input
        type="search"
        aria-label={msg('Player, round, transfer or wallet transaction')}
        placeholder={msg('Player, round, transfer or wallet transaction')}
        value={text}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button class="button primary">{msg('Find')}</button>
    </form>
  );
}

export function SearchScreen({ query }: { query: URLSearchParams }) {
  const { staff } = useDesk();
  const text = query.get('q') ?? '';
  const hits = useReading(async () => (text === '' || text.length > MAX_QUERY_LENGTH ? [] : staff.search(text)));
  return (
    <Panel title={msg('Results for “{text}”', { text: text.slice(0, MAX_QUERY_LENGTH) })}>
      <Read from={hits}>
        {(rows) => (
          <>
            <List
              caption={msg('Results')}
              empty={msg(
                "Nothing was found. Try the start of a player's id, at least 8 characters of another id, a transfer's reference, or a wallet's own id.",
              )}
              rows={rows}
              columns={[
                { head: msg('Kind'), cell: (hit) => <Kind {...hit} /> },
                { head: msg('Player'), cell: (hit) => <PlayerLink {...hit} /> },
                {
                  head: msg('Round'),
                  cell: ({ kind, id, roundId, refused }) =>
                    kind === 'round' && refused ? (
                      <ShortId id={id} />
                    ) : (
                      <RoundLink id={kind === 'round' ? id : roundId} />
                    ),
                },
                { head: msg('Details'), kind: 'sentence', cell: (hit) => <Details {...hit} /> },
                {
                  head: msg('Amount'),
                  kind: 'numeric',
                  cell: ({ amount, currency }) => (amount ? money(amount, currency) : <Nothing />),
                },
                { head: msg('Time'), cell: ({ time }) => (time ? <Time at={time} /> : <Nothing />) },
              ]}
            />
            {rows.length >= MAX_SEARCH_HITS && <p class="dim">{msg('There may be more. Type more of the id.')}</p>}
          </>
        )}
      </Read>
    </Panel>
  );
}

function Kind({ kind, refused }: SearchHit) {
  return (
    <>
      {KINDS[kind]} {refused && <Badge tone="bad">{msg('Refused')}</Badge>}
    </>
  );
}

function Details({ kind, id, detail, game, reference }: SearchHit) {
  if (kind === 'player') return <Nothing />;
  if (kind === 'round') return <>{game && nameOfGame(game)}</>;
  const names: Partial<Record<string, string>> = kind === 'transfer' ? ENTRY_KINDS : CALL_KINDS;
  return (
    <>
      {detail && (names[detail] ?? words(detail))} <ShortId id={id} />
      {reference && <code class="aside">{reference}</code>}
    </>
  );
}
