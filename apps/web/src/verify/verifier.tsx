import { sharedGames } from '@croupier/games';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { CATALOG, entryOf } from '../games/catalog.js';
import { Select } from '../ui/fields.js';
import { Heading } from '../ui/heading.js';
import { FromHash } from './from-hash.js';
import { FromSaved } from './from-saved.js';
import { FromSeeds } from './from-seeds.js';

/** It asks nothing of any server, so the same component is also the offline file. */
export function Verifier({ query, children }: { query: URLSearchParams; children?: ComponentChildren }) {
  const packed = query.get('round');
  return (
    <div class="stack">
      <Heading title="Verifier">
        It runs the game's own rules in your browser, and sends nothing anywhere. {children}
      </Heading>
      <nav class="tabs" aria-label="What to verify">
        <a href="#/verify" aria-current={packed === null ? 'page' : undefined}>
          From seeds
        </a>
        <a href="#/verify?round=" aria-current={packed === null ? undefined : 'page'}>
          A saved round
        </a>
      </nav>
      {packed === null ? <FromInputs key={String(query)} query={query} /> : <FromSaved key={packed} packed={packed} />}
    </div>
  );
}

function FromInputs({ query }: { query: URLSearchParams }) {
  const [id, setId] = useState(query.get('game') ?? 'mines');
  const picker = (
    <Select
      label="Game"
      value={id}
      set={setId}
      options={[...CATALOG.keys()].sort()}
      name={(each) => entryOf(each).name}
    />
  );
  const Form = sharedGames.has(id) ? FromHash : FromSeeds;
  return <Form id={id} query={query} picker={picker} />;
}
