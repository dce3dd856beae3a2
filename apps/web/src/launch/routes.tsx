import { msg } from '../language/messages.js';
import type { Place } from '../shell/location.js';
import { PLAYER_ROUTES, type Route } from '../shell/player-routes.js';
import { Heading } from '../ui/heading.js';

/** The one game, and the player's own pages. */
export function routesOf(game: string): Map<string, Route> {
  const table: Route = async () => {
    const { default: PlayPage } = await import('../play/play-page.js');
    const Table = ({ path: [, asked = game], query }: Place) =>
      asked === game ? <PlayPage path={['play', game]} query={query} /> : <OtherGame />;
    return { default: Table };
  };
  return new Map([...PLAYER_ROUTES, ['', table], ['play', table]]);
}

/** The history lists the open rounds of every game. */
function OtherGame() {
  return (
    <section class="card narrow">
      <Heading title={msg('That is another game')}>
        {msg('Open it from your casino. A round that you left there is waiting for you.')}
      </Heading>
      <a class="button primary" href="#/">
        {msg('Back to the game')}
      </a>
    </section>
  );
}
