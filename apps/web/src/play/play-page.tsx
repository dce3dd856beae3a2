import { TableGame } from '@croupier/contracts';
import { CATALOG, loadBoard } from '../games/catalog.js';
import { loadListings } from '../session/listings.js';
import type { Player } from '../session/session.js';
import type { Place } from '../shell/location.js';
import { NotFound } from '../shell/not-found.js';
import { WithPlayer } from '../shell/with-player.js';
import { Loaded, useLoad } from '../ui/load.js';
import { reloadGrants } from './free/grants.js';
import { Seat } from './seat.js';
import { SharedSeat } from './shared-seat.js';
import { SharedTable } from './shared-table.js';
import { SoloTable } from './solo-table.js';
import './late-pay.js';

export default function PlayPage({ path: [, game = ''] }: Place) {
  return <WithPlayer>{(player) => <Game game={game} player={player} />}</WithPlayer>;
}

function Game({ game, player }: { game: string; player: Player }) {
  const table = useLoad(async () => {
    // A board of the catalogue loads beside the list. Only the list can say that a game is an operator's own slot.
    const [listings] = await Promise.all([loadListings(), CATALOG.get(game)?.load(), reloadGrants()]);
    const listing = listings.find(({ id }) => id === game);
    if (!listing) return <NotFound />;
    const ui = await loadBoard(game, listing.rules);
    const { data: shared } = TableGame.safeParse(game);
    if (shared)
      return <SharedTable listing={listing} ui={ui} seat={await SharedSeat.take(player, shared, listing, ui)} />;
    return <SoloTable listing={listing} ui={ui} seat={await Seat.take(player, listing, ui)} />;
  }, [game, player]);
  // A module that failed to load stays failed until the document is loaded again.
  return <Loaded from={{ ...table, reload: () => location.reload() }}>{(shown) => shown}</Loaded>;
}
