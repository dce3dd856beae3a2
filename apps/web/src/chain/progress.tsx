import type { Game } from '@croupier/onchain';
import Fraction from 'fraction.js';
import { classes } from '../ui/classes.js';
import { moment, times } from '../ui/format.js';
import type { ChainSeat } from './chain-seat.js';
import { coins } from './figures.js';

const NOTES: Partial<Record<NonNullable<Game['ending']>, string>> = {
  top: 'The top prize',
  'house-late': 'The house was late',
  'no-word': 'No random word came',
  idle: 'Ended after a day idle',
};

/** The line under the board: what the game waits for, or how it ended. It is read aloud. */
export function Progress({ seat, game }: { seat: ChainSeat; game?: Game }) {
  const wait = waitOf(seat, game);
  return (
    <div class={classes('outcome', { won: game !== undefined && game.payout > game.stake })}>
      <p role="status" data-testid="outcome">
        {wait === undefined && game ? <Ended game={game} currency={seat.currency} /> : <span class="dim">{wait}</span>}
      </p>
    </div>
  );
}

function waitOf(seat: ChainSeat, game?: Game): string | undefined {
  const stage = seat.sending.value?.stage;
  if (seat.isOutOfTouch.value) return 'Your wallet cannot reach the chain. Trying again…';
  if (stage) return stage === 'in the wallet' ? 'Confirm in your wallet…' : 'Waiting for a block…';
  if (!game) return 'Choose a stake and the mines, and bet.';
  if (game.ending !== null) return undefined;

  const isOverdue = seat.standing.value.now > game.deadline;
  const deadline = moment(new Date(Number(game.deadline) * 1_000).toISOString());
  if (game.word === null)
    return isOverdue ? 'No random word came in time.' : `Waiting for the random word. Refundable after ${deadline}.`;
  if (game.pending !== null)
    return isOverdue ? 'The house missed its deadline.' : `Waiting for the house, which has until ${deadline}.`;
  return `${coins(game.stake, seat.currency)} in play. Pick a tile.`;
}

function Ended({ game: { status, ending, payout, stake }, currency }: { game: Game; currency: string }) {
  const note = ending && NOTES[ending];
  return (
    <span>
      {status === 'refunded' ? (
        `Refunded ${coins(payout, currency)}`
      ) : (
        <>
          <strong>{times(new Fraction(payout, stake))}</strong> Paid {coins(payout, currency)} on {coins(stake)}
        </>
      )}
      {note && <b class="badge">{note}</b>}
    </span>
  );
}
