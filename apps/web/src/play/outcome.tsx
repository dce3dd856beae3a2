import type { Round } from '@croupier/contracts';
import { msg, rich } from '../language/messages.js';
import { href } from '../shell/location.js';
import { Amount } from '../ui/amount.js';
import { classes } from '../ui/classes.js';
import { times } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { isWin, paidTimes } from './result.js';

const VOIDS: Partial<Record<string, string>> = {
  late: msg('Betting had closed.'),
  full: msg('The table was full.'),
  outage: msg('The table was interrupted.'),
  seeds_changed: msg('Another bet came first.'),
  idle: msg('No move was made.'),
};

/** The line under a board. It says what the server settled, and is read aloud. */
export function Outcome({ round }: { round?: Round }) {
  const hasEnded = round !== undefined && round.payout !== null;
  return (
    <div class={classes('outcome', { won: hasEnded && isWin(round) })}>
      <p role="status" data-testid="outcome">
        {hasEnded ? (
          <Settled key={round.id} round={round} />
        ) : (
          <span class="dim">{round ? progressOf(round) : msg('The result will appear here.')}</span>
        )}
        {round?.freeRoundsId && <b class="badge">{msg('Free round')}</b>}
      </p>
      {hasEnded && (
        <a class="badge" href={href('round', { id: round.id })}>
          <Icon name="shield" /> {msg('Verify')}
        </a>
      )}
    </div>
  );
}

/** A win, on the board itself. The line under the board says the same to a screen reader. */
export function WinCard({ round }: { round?: Round }) {
  if (!round || round.payout === null || !isWin(round)) return null;
  return (
    <div key={round.id} class="win-card" aria-hidden="true">
      <strong>{paidTimes(round)}</strong>
      <Amount value={round.payout} currency={round.currency} />
    </div>
  );
}

function progressOf({ totalStake, currency, state }: Round) {
  const stake = <Amount value={totalStake} currency={currency} />;
  return typeof state?.multiplier === 'string'
    ? rich('{stake} in play, now at {multiplier}', { stake, multiplier: times(state.multiplier) })
    : rich('{stake} in play', { stake });
}

function Settled({ round }: { round: Round }) {
  const { status, payout, currency, totalStake, capped, endReason } = round;
  const paid = <Amount value={payout ?? '0'} currency={currency} />;
  if (status === 'void')
    return (
      <span>
        {round.freeRoundsId ? msg('Void: nothing was staked.') : rich('Void: {paid} refunded.', { paid })}{' '}
        {VOIDS[endReason ?? '']}
      </span>
    );
  const stake = <Amount value={totalStake} currency={currency} isBare />;
  return (
    <span>
      <strong>{paidTimes(round)}</strong> {rich('Paid {paid} on {stake}', { paid, stake })}
      {endReason === 'exposure' && <b class="badge">{msg("The table's cap cashed you out")}</b>}
      {endReason === 'outage' && <b class="badge">{msg('Cashed out, since the table was interrupted')}</b>}
      {capped && <b class="badge">{msg('The win cap set this prize')}</b>}
    </span>
  );
}
