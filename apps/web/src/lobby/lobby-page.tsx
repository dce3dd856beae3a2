import { useEffect, useState } from 'preact/hooks';
import { Mine } from '../art/arcade.js';
import { Picture } from '../art/picture.js';
import { Gem } from '../art/table.js';
import { CATALOG, entryOf, SHELVES } from '../games/catalog.js';
import { msg } from '../language/messages.js';
import { loadListings } from '../session/listings.js';
import { player, startSession } from '../session/session.js';
import { href } from '../shell/location.js';
import { useTitle } from '../ui/heading.js';
import { Icon } from '../ui/icon.js';
import { useLoad, valueOf } from '../ui/load.js';
import { recentGames } from './recent-games.js';
import { matching } from './search.js';
import { Shelf, type Tile } from './shelf.js';
import './lobby.css';

const SEARCH_LENGTH = 60;

export default function LobbyPage() {
  useTitle(msg('Games'));
  useEffect(startSession, []);
  const client = player.value?.client;
  const listings = valueOf(useLoad(loadListings, [client]));
  const open = valueOf(useLoad(async () => (await client?.rounds({ status: 'open' }))?.items, [client]));
  const recent = valueOf(useLoad(async () => client && recentGames(client), [client])) ?? [];
  const [search, setSearch] = useState('');

  // A new server takes seconds to work out its returns, and the shelves need not wait for them.
  const offered = listings?.map(({ id }) => id) ?? [...CATALOG.keys()];
  const tiles = [...new Set([...CATALOG.keys(), ...offered])]
    .filter((id) => offered.includes(id))
    .map((id): Tile => {
      const listing = listings?.find((each) => each.id === id);
      return {
        id,
        name: listing?.art?.title ?? entryOf(id).name,
        listing,
        isOpen: open?.some(({ game }) => game === id),
      };
    });
  const found = search.trim() ? matching(tiles, search) : undefined;

  return (
    <div class="lobby">
      <Hero />
      <SearchField search={search} set={setSearch} found={found} />
      {found ? (
        <Shelf title={msg('Search results')} tiles={found} />
      ) : (
        <>
          <Shelf
            title={msg('Recently played')}
            tiles={recent.flatMap((id) => tiles.find((tile) => tile.id === id) ?? [])}
          />
          {SHELVES.map((shelf) => (
            <Shelf title={shelf} tiles={tiles.filter(({ id }) => entryOf(id).shelf === shelf)} />
          ))}
        </>
      )}
    </div>
  );
}

/** Enter opens the first game that was found. */
function SearchField({ search, set, found }: { search: string; set: (text: string) => void; found?: Tile[] }) {
  function openFirst(event: Event) {
    event.preventDefault();
    if (found?.[0]) location.hash = href(`play/${found[0].id}`);
  }
  return (
    <form class="lobby-search" role="search" onSubmit={openFirst}>
      <input
        type="search"
        aria-label={msg('Search games')}
        placeholder={msg('Search games')}
        autocomplete="off"
        maxLength={SEARCH_LENGTH}
        value={search}
        onInput={(event) => set(event.currentTarget.value)}
      />
      <p class="dim" role="status">
        {found &&
          msg('{games, plural, =0 {No game has that name.} one {# game found} other {# games found}}', {
            games: found.length,
          })}
      </p>
    </form>
  );
}

function Hero() {
  return (
    <section class="hero">
      <div class="stack">
        <h1>
          {msg('The house commits first.')}
          <br />
          <em>{msg('You check it after.')}</em>
        </h1>
        <p>
          {msg(
            'Each result comes from a seed that the house locked in before your bet, and one made in your browser. Reveal the pair whenever you like, and watch every round replay.',
          )}
        </p>
        <div class="row">
          <a class="button primary" href="#/play/mines">
            {msg('Play {game}', { game: entryOf('mines').name })}
          </a>
          <a class="button" href="#/fairness">
            <Icon name="shield" /> {msg('See your seeds')}
          </a>
        </div>
      </div>
      <div class="hero-tiles" aria-hidden="true">
        {[...'g..g.g.m..gg'].map((tile) => (
          <span class={tile === '.' ? undefined : 'open'}>
            <Picture>{tile === 'g' ? <Gem /> : tile === 'm' && <Mine />}</Picture>
          </span>
        ))}
      </div>
    </section>
  );
}
