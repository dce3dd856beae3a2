import { entryOf } from '../games/catalog.js';
import { loadListings } from '../session/listings.js';
import type { Player } from '../session/session.js';
import type { Place } from '../shell/location.js';
import { NotFound } from '../shell/not-found.js';
import { WithPlayer } from '../shell/with-player.js';
import { Loaded, useLoad } from '../ui/load.js';
import { Seat } from './seat.js';
import { SoloTable } from './solo-table.js';

export default function PlayPage({ path: [, game = ''] }: Place) {
  return <WithPlayer>{(player) => <Game game={game} player={player} />}</WithPlayer>;
}

function Game({ game, player: { client } }: { game: string; player: Player }) {
  const table = useLoad(async () => {
    const [listings, { default: ui }] = await Promise.all([loadListings(), entryOf(game).load()]);
    const listing = listings.find(({ id }) => id === game);
    if (!listing) return <NotFound />;
    return <SoloTable listing={listing} ui={ui} seat={await Seat.take(client, game, ui)} />;
  }, [game, client]);
  return <Loaded from={table}>{(shown) => shown}</Loaded>;
}
