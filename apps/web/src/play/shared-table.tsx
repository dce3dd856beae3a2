import type { GameData, GameListing, TableSnapshot } from '@croupier/contracts';
import { useEffect, useState } from 'preact/hooks';
import type { GameUi } from '../games/game-ui.js';
import { prefersStillness } from '../games/kit/motion.js';
import { Stage } from '../games/kit/stage.js';
import { tintOf } from '../games/kit/tints.js';
import { reachedAfter } from '../games/shared/curve.js';
import { tableScene } from '../games/shared/table-scene.js';
import { isOffline } from '../session/connection.js';
import { href } from '../shell/location.js';
import { Facts } from '../ui/data.js';
import { times } from '../ui/format.js';
import { CashOutButton } from './cash-out-button.js';
import { MainAction } from './main-action.js';
import { Outcome } from './outcome.js';
import type { SharedSeat } from './shared-seat.js';
import { StakeField, useStake } from './stake-field.js';
import { readStake } from './stake.js';
import { TableLayout } from './table-layout.js';

const STILL_FRAME_MS = 250;

interface SharedProps {
  listing: GameListing;
  ui: GameUi;
  seat: SharedSeat;
}

/** A game at which all players share one result. */
export function SharedTable({ listing, ui, seat }: SharedProps) {
  const [params, setParams] = useState<GameData>(ui.defaults);
  const stake = useStake(listing.limits);
  useEffect(() => seat.follow(), [seat]);
  const table = seat.table.value;
  const { openBet } = seat;
  const isTaken = Boolean(openBet ?? seat.sending.value);

  function submit(event: Event) {
    event.preventDefault();
    if (isTaken) return;
    if (seat.queued.value) return void (seat.queued.value = undefined);
    const [total, lack] = [readStake(stake.text, stake.limits), ui.lacks?.(params)];
    if ('fault' in total) seat.error.value = total.fault;
    else if (lack !== undefined) seat.error.value = lack;
    else seat.place({ game: listing.id, amount: total.amount, currency: stake.limits.currency, params });
  }

  const panel = (
    <form class="bet-panel" aria-label="Bet" onSubmit={submit}>
      <fieldset class="stack" disabled={isTaken || seat.queued.value !== undefined}>
        <StakeField label="Stake" stake={stake} inPlay={openBet} />
        {ui.Options && <ui.Options {...listing} params={openBet?.params ?? params} set={setParams} />}
      </fieldset>
      <MainAction error={seat.error.value}>
        <MainButton ui={ui} seat={seat} />
      </MainAction>
      {table && (
        <Facts of={{ Round: table.number, Bets: table.bets, 'Its commitment': <code>{table.commitment}</code> }} />
      )}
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
        <Points rounds={seat.points.value} />
        {table ? (
          <LiveBoard {...{ listing, ui, seat, table, params }} />
        ) : (
          <p class="empty">This table has not opened yet.</p>
        )}
      </Stage>
      <Outcome round={seat.bet.value} />
    </TableLayout>
  );
}

/** The table's time, at every frame. It stands still while the table cannot be heard. */
function useTableTime(seat: SharedSeat): number {
  const [, redraw] = useState(0);
  const runs = seat.table.value?.phase !== 'ended' && !isOffline.value;
  useEffect(() => {
    if (!runs) return undefined;
    if (prefersStillness()) {
      const timer = setInterval(() => redraw(performance.now()), STILL_FRAME_MS);
      return () => clearInterval(timer);
    }
    const draw = (time: number) => {
      redraw(time);
      frame = requestAnimationFrame(draw);
    };
    let frame = requestAnimationFrame(draw);
    return () => cancelAnimationFrame(frame);
  }, [runs]);
  return seat.nowMs;
}

function LiveBoard({ listing, ui, seat, table, params }: SharedProps & { table: TableSnapshot; params: GameData }) {
  const bet = seat.bet.value;
  const scene = tableScene(table, useTableTime(seat), bet?.table?.number === table.number ? bet : undefined);
  const t = table.phase === 'ended' ? (seat.playback.value?.t.value ?? 1) : 1;
  const controls = { offers: [], waiting: [], isBusy: false, act: () => void seat.cashOut() };
  return <ui.Board paytables={listing.paytables} settings={table.settings} {...{ params, scene, t, controls }} />;
}

function MainButton({ ui, seat }: Omit<SharedProps, 'listing'>) {
  const nowMs = useTableTime(seat);
  const [table, bet, sending] = [seat.table.value, seat.openBet, seat.sending.value];
  if (bet && table?.phase === 'running' && ui.cashesOut) {
    const multiplier = reachedAfter(tableScene(table, nowMs).state.ms);
    const onCashOut = () => void seat.cashOut();
    return CashOutButton({
      terms: bet,
      multiplier,
      isReady: multiplier !== '1.00',
      isSent: sending === 'cashout',
      onCashOut,
    });
  }
  const idle = seat.queued.value
    ? 'Cancel the waiting bet'
    : table?.phase === 'betting'
      ? 'Bet'
      : 'Bet on the next round';
  return (
    <button class="button primary" aria-disabled={Boolean(bet ?? sending)}>
      {bet ? 'Your bet is in' : sending ? 'Placing…' : idle}
    </button>
  );
}

function Points({ rounds }: { rounds: TableSnapshot[] }) {
  return (
    <nav class="points" aria-label="Earlier rounds, each with its proof">
      {rounds.map(({ game, number, point, hash, salt, chain, commitment, settings }) => (
        <a
          key={number}
          class="badge"
          style={{ background: tintOf(point ?? '0') }}
          href={href('verify', { game, hash: hash ?? '', salt, commitment, lastHash: chain, ...settings })}
        >
          {times(point ?? '0')}
        </a>
      ))}
    </nav>
  );
}
