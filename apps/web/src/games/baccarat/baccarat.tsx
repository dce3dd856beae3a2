import { sounds } from '../../sound/sounds.js';
import { classes } from '../../ui/classes.js';
import { words } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { cardName, Hand } from '../kit/cards.js';
import { amountOn, ClearOptions, lacksChips, type Layout, placer, spreadOf, Stack } from '../kit/layout.js';
import { shownOf, useBeat } from '../kit/motion.js';
import { NamedPays } from '../kit/prizes.js';
import './baccarat.css';

type Draw = { cards: string[]; player: string[]; banker: string[]; winner: string };

const SPOTS = ['player', 'tie', 'banker'];

/** Whose each card is, in the order of the deal. */
function ownersOf({ player, banker }: Draw): string[] {
  const thirds = [...player.slice(2).map(() => 'player'), ...banker.slice(2).map(() => 'banker')];
  return ['player', 'player', 'banker', 'banker', ...thirds];
}

function pointsOf(cards: string[]): number {
  return cards.reduce((total, card) => total + (card.startsWith('A') ? 1 : Number(card.slice(0, -1)) || 0), 0) % 10;
}

export default defineGame<Layout<string>, unknown, Draw, Record<string, string>>({
  rules: [
    'Put chips on the player, the banker or a tie. The hand that is nearer to 9 wins.',
    'Aces count 1, tens and pictures 0, and only the last digit of a total counts. Third cards follow the usual rules.',
    'A tie returns the chips on the player and the banker. The shoe is endless.',
  ],
  defaults: { bets: [] },
  verb: 'Deal',
  spread: spreadOf,
  lacks: lacksChips,
  durationMs: ({ draw }) => (draw ? 380 * ownersOf(draw).length : 0),
  meaning(draw, index) {
    const owner = ownersOf(draw)[index];
    return `${cardName(draw.cards[index])}, ${owner ? `to the ${owner}` : 'not needed'}`;
  },
  Options: ClearOptions,
  Paytable: ({ paytables }) => <NamedPays of="Bet" pays={paytables} />,

  Board({ params, paytables, scene, editor, ...clock }) {
    const draw = scene?.draw;
    const owners = draw ? ownersOf(draw) : [];
    const dealt = shownOf(owners.length, clock);
    useBeat(dealt, clock.t, sounds.card);
    const winner = dealt === owners.length ? draw?.winner : undefined;
    const place = placer(params, editor);
    return (
      <>
        <div class="hands">
          {['player', 'banker'].map((side) => {
            const cards = draw?.cards.filter((_, i) => i < dealt && owners[i] === side) ?? [];
            return (
              <Hand
                name={words(side)}
                cards={cards}
                score={cards.length > 0 ? pointsOf(cards) : undefined}
                isLit={side === winner}
              />
            );
          })}
        </div>
        <p class="felt-text">
          {winner === undefined ? 'Place your chips' : winner === 'tie' ? 'A tie' : `The ${winner} wins`}
        </p>
        <div class="baccarat-spots">
          {SPOTS.map((spot) => (
            <button
              type="button"
              class={classes(spot, { won: spot === winner })}
              aria-disabled={!place}
              onClick={() => place?.(spot)}
            >
              <strong>{words(spot)}</strong> {paytables[spot]}× <Stack amount={amountOn(params, spot)} />
            </button>
          ))}
        </div>
      </>
    );
  },
});
