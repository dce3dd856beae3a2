import type { GameListing } from '@croupier/contracts';
import { useEffect } from 'preact/hooks';
import { Mine } from '../art/arcade.js';
import { Picture } from '../art/picture.js';
import { Gem } from '../art/table.js';
import { CATALOG, entryOf, SHELVES } from '../games/catalog.js';
import { loadListings } from '../session/listings.js';
import { player, startSession } from '../session/session.js';
import { percent } from '../ui/format.js';
import { useTitle } from '../ui/heading.js';
import { Icon } from '../ui/icon.js';
import { useLoad, valueOf } from '../ui/load.js';
import { Cover } from './covers.js';
import './lobby.css';

export default function LobbyPage() {
  useTitle('Games');
  useEffect(startSession, []);
  const client = player.value?.client;
  const listings = valueOf(useLoad(loadListings, []));
  const open = valueOf(useLoad(async () => (await client?.rounds({ status: 'open' }))?.items, [client]));
  // A new server takes seconds to work out its returns, and the shelves need not wait for them.
  const offered = listings?.map(({ id }) => id) ?? [...CATALOG.keys()];
  const games = [...new Set([...CATALOG.keys(), ...offered])].filter((id) => offered.includes(id));

  return (
    <div class="lobby">
      <Hero />
      {SHELVES.map((shelf) => (
        <section aria-label={shelf} class="stack">
          <h2>{shelf}</h2>
          <ul class="shelf">
            {games
              .filter((id) => entryOf(id).shelf === shelf)
              .map((id) => (
                <GameTile
                  key={id}
                  id={id}
                  listing={listings?.find((listing) => listing.id === id)}
                  isOpen={open?.some(({ game }) => game === id)}
                />
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function Hero() {
  return (
    <section class="hero">
      <div class="stack">
        <h1>
          The house commits first.
          <br />
          <em>You check it after.</em>
        </h1>
        <p>
          Each result comes from a seed that the house locked in before your bet, and one made in your browser. Reveal
          the pair whenever you like, and watch every round replay.
        </p>
        <div class="row">
          <a class="button primary" href="#/play/mines">
            Play Mines
          </a>
          <a class="button" href="#/fairness">
            <Icon name="shield" /> See your seeds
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

function GameTile({ id, listing, isOpen }: { id: string; listing?: GameListing; isOpen?: boolean }) {
  const { name, hue } = entryOf(id);
  const flag = isOpen ? 'Resume' : listing?.suspended && 'Paused';
  return (
    <li>
      <a class="game-tile" href={`#/play/${id}`} style={{ '--hue': hue }}>
        <Cover game={id} />
        <strong>{name}</strong>
        <small>{listing && returnOf(listing)}</small>
        {flag && <span class="badge">{flag}</span>}
      </a>
    </li>
  );
}

function returnOf({ return: { min, max } }: GameListing): string {
  return `${percent(min) === percent(max) ? 'Returns' : 'Returns up to'} ${percent(max)}`;
}
