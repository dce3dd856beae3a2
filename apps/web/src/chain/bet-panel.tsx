import { formatAmount, parseAmount } from '@croupier/money';
import type { MinesCall } from '@croupier/onchain';
import { useState } from 'preact/hooks';
import { upTo } from '../games/kit/motion.js';
import { Facts } from '../ui/data.js';
import { Select, TextField } from '../ui/fields.js';
import { cut, money, trimmed } from '../ui/format.js';
import { Alert } from '../ui/load.js';
import type { ChainSeat } from './chain-seat.js';
import { coins, DECIMALS, prizeOf } from './figures.js';

const MAX_STAKE_LENGTH = 34;

const typed = (wei: bigint) => trimmed(formatAmount(wei, DECIMALS));

interface MainAction {
  label: string;
  look: 'primary' | 'go';
  /** Undefined while the button can do nothing. */
  press?: () => void;
}

export function BetPanel({
  seat,
  mines,
  setMines,
}: {
  seat: ChainSeat;
  mines: number;
  setMines: (to: number) => void;
}) {
  const { terms, currency, account } = seat;
  const { game, balance, credit } = seat.standing.value;
  const [stake, setStake] = useState(typed(game?.stake ?? terms.minStake));
  const open = game?.ending === null ? game : undefined;
  const isSending = seat.sending.value !== undefined;
  const { label, look, press } = mainAction(seat, () => bet(seat, stake, mines));

  function submit(event: Event) {
    event.preventDefault();
    if (!isSending) press?.();
  }

  return (
    <form class="bet-panel" aria-label="Bet" onSubmit={submit}>
      <fieldset class="stack" disabled={open !== undefined || isSending}>
        <TextField
          label={`Stake (${currency})`}
          value={open ? typed(open.stake) : stake}
          set={setStake}
          inputMode="decimal"
          maxLength={MAX_STAKE_LENGTH}
        />
        <Select label="Mines" value={mines} options={upTo(terms.size ** 2).slice(1)} set={setMines} />
      </fieldset>
      <div class="main-action">
        {seat.error.value !== undefined && <Alert error={seat.error.value} />}
        <button class={`button ${look}`} aria-disabled={!press || isSending}>
          {label}
        </button>
      </div>
      <Facts
        of={{
          Account: <code title={account}>{`${account.slice(0, 6)}…${account.slice(-4)}`}</code>,
          Balance: money(cut(formatAmount(balance, DECIMALS), 6), currency),
        }}
      />
      {credit > 0n && (
        <button type="button" class="button" onClick={() => void seat.send({ functionName: 'claim', args: [account] })}>
          Claim {coins(credit, currency)} held for you
        </button>
      )}
    </form>
  );
}

function mainAction(seat: ChainSeat, start: () => void): MainAction {
  const { game, now, isPaused } = seat.standing.value;
  if (game?.ending !== null)
    return isPaused
      ? { label: 'New games are paused', look: 'primary' }
      : { label: 'Bet', look: 'primary', press: start };

  const sends = (call: MinesCall) => () => void seat.send(call);
  const isHousesTurn = game.pending !== null;
  const canCashOut = game.opened.length > 0 && !isHousesTurn;
  if (now > game.deadline && !canCashOut) {
    const label = isHousesTurn ? 'Collect the top prize' : 'Take the stake back';
    return { label, look: 'go', press: sends({ functionName: 'expire', args: [game.id] }) };
  }
  return {
    label: game.opened.length > 0 ? `Cash out ${coins(prizeOf(game, seat.terms), seat.currency)}` : 'Cash out',
    look: 'go',
    press: canCashOut ? sends({ functionName: 'cashOut', args: [game.id] }) : undefined,
  };
}

function bet(seat: ChainSeat, text: string, mines: number): void {
  const { minStake, maxStake } = seat.terms;
  const value = parseAmount(text.trim(), DECIMALS);
  if (value === undefined || value < minStake || value > maxStake)
    seat.error.value = `The stake must be a number from ${typed(minStake)} to ${typed(maxStake)} ${seat.currency}`;
  else if (value > seat.standing.value.balance) seat.error.value = 'Your wallet holds less than that';
  else void seat.send({ functionName: 'start', args: [mines], value });
}
