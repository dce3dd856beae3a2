import { useState } from 'preact/hooks';
import { CATALOG, entryOf } from '../games/catalog.js';
import { WithPlayer } from '../shell/with-player.js';
import { Select } from '../ui/fields.js';
import { Heading } from '../ui/heading.js';
import { Paged } from '../ui/paged.js';
import { RoundsTable } from './rounds-table.js';

export default function HistoryPage() {
  const [game, setGame] = useState('');
  return (
    <WithPlayer>
      {({ client }) => (
        <div class="stack">
          <Heading title="History">Every round that you have played, newest first. Each can be checked.</Heading>
          <section class="card">
            <div class="filters">
              <Select
                label="Game"
                value={game}
                set={setGame}
                options={['', ...[...CATALOG.keys()].sort()]}
                name={(id) => (id ? entryOf(id).name : 'All games')}
              />
            </div>
            <Paged key={game} read={(page) => client.rounds({ ...page, game: game || undefined })}>
              {(rounds) => <RoundsTable rounds={rounds} />}
            </Paged>
          </section>
        </div>
      )}
    </WithPlayer>
  );
}
