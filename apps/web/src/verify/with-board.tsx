import type { ComponentChildren } from 'preact';
import { entryOf } from '../games/catalog.js';
import type { GameUi } from '../games/game-ui.js';
import { Loaded, Spinner, useLoad } from '../ui/load.js';

/** Loads a game's board. */
export function WithBoard({ game, children }: { game: string; children: (ui: GameUi) => ComponentChildren }) {
  const board = useLoad(async () => ({ game, ui: (await entryOf(game).load()).default }), [game]);
  return <Loaded from={board}>{(loaded) => (loaded.game === game ? children(loaded.ui) : <Spinner />)}</Loaded>;
}
