import type { GameData, GameListing } from '@croupier/contracts';
import { useEffect, useState } from 'preact/hooks';
import type { BoardProps, GameUi } from '../games/game-ui.js';
import { Stage } from '../games/kit/stage.js';
import { sceneOf } from '../games/scene.js';
import { Facts } from '../ui/data.js';
import { money } from '../ui/format.js';
import { CashOutButton } from './cash-out-button.js';
import { MainAction } from './main-action.js';
import { Outcome } from './outcome.js';
import { CASH_OUT, offersOf, type Seat } from './seat.js';
import { StakeField, useStake } from './stake-field.js';
import { readSpread, readStake } from './stake.js';
import { TableLayout } from './table-layout.js';

/** A longer animation can be skipped. */
const LONG_MS = 3_000;

/** A game that one player plays against the house. */
export function SoloTable({ listing, ui, seat }: { listing: GameListing; ui: GameUi; seat: Seat }) {
  const [chosen, setChosen] = useState(seat.latest.peek()?.params ?? ui.defaults);
  const stake = useStake(listing.limits);
  useEffect(() => () => seat.leave(), [seat]);

  const isLocked = seat.isBusy || seat.isInRound;
  const round = seat.latest.value;
  const params = round?.params ?? chosen;
  const house = { paytables: listing.paytables, settings: round?.settings ?? listing.settings };
  const typed = readStake(stake.text, stake.limits);
  const total = ui.spread ? readSpread(ui.spread(params), stake.limits) : typed;
  const editor = {
    chip: 'amount' in typed ? typed.amount : undefined,
    set(changed: GameData) {
      seat.clear();
      setChosen(changed);
    },
  };

  function submit(event: Event) {
    event.preventDefault();
    if (!seat.canBet) return;
    const lack = ui.lacks?.(params);
    if (lack !== undefined) seat.error.value = lack;
    else if ('fault' in total) seat.error.value = total.fault;
    else void seat.bet({ game: listing.id, amount: total.amount, currency: stake.limits.currency, params });
  }

  const panel = (
    <form class="bet-panel" aria-label="Bet" onSubmit={submit}>
      <fieldset class="stack" disabled={isLocked && !ui.overlaps}>
        <StakeField label={ui.spread ? 'Chip' : 'Stake'} stake={stake} inPlay={seat.isInRound ? round : undefined} />
      </fieldset>
      {ui.Options && (
        <fieldset class="stack" disabled={isLocked}>
          <ui.Options {...house} {...editor} params={params} />
        </fieldset>
      )}
      {ui.spread && (
        <Facts of={{ 'Total stake': 'amount' in total ? money(total.amount, stake.limits.currency) : '–' }} />
      )}
      <MainAction error={seat.error.value}>
        <MainButton ui={ui} seat={seat} />
      </MainAction>
    </form>
  );

  return (
    <TableLayout
      listing={listing}
      limits={stake.limits}
      ui={ui}
      params={params}
      recent={seat.recent.value}
      panel={panel}
    >
      <Stage game={listing.id}>
        <LiveBoard ui={ui} seat={seat} {...house} params={params} editor={isLocked ? undefined : editor} />
      </Stage>
      <Outcome round={seat.seen.value} />
    </TableLayout>
  );
}

/** One element throughout, so that it keeps the focus as its job changes. */
function MainButton({ ui, seat }: { ui: GameUi; seat: Seat }) {
  const round = seat.seen.value;
  if (ui.cashesOut && round?.status === 'open') {
    const waiting = seat.waiting.value.map(({ type }) => type);
    const { multiplier } = round.state ?? {};
    return CashOutButton({
      terms: round,
      multiplier: typeof multiplier === 'string' ? multiplier : undefined,
      isReady: round.step > 0 || waiting.length > 0,
      isSent: waiting.includes(CASH_OUT.type),
      onCashOut: () => seat.act(CASH_OUT),
    });
  }
  const isLong = seat.playing.value.some(({ playback }) => playback.durationMs > LONG_MS) && !ui.overlaps;
  const skip = (event: Event) => {
    event.preventDefault();
    seat.skip();
  };
  return (
    <button class="button primary" aria-disabled={!seat.canBet && !isLong} onClick={isLong ? skip : undefined}>
      {isLong ? 'Skip' : seat.isInRound ? 'Your move' : (ui.verb ?? 'Bet')}
    </button>
  );
}

/** Only this is drawn again at every frame. */
function LiveBoard({ ui, seat, ...board }: { ui: GameUi; seat: Seat } & Omit<BoardProps, 't'>) {
  const round = seat.latest.value;
  const playing = seat.playing.value;
  const t = playing.find((step) => step.round === round)?.playback.t.value ?? 1;
  return (
    <ui.Board
      {...board}
      scene={round && sceneOf(round)}
      t={t}
      seen={(t < 1 ? seat.seen.value : round)?.state ?? undefined}
      earlier={playing
        .filter((step) => step.round !== round)
        .map((step) => ({ draw: step.round.draw, t: step.playback.t.value }))}
      controls={{
        offers: offersOf(round),
        waiting: seat.waiting.value,
        isBusy: seat.isBusy,
        act: (action) => seat.act(action),
      }}
    />
  );
}
