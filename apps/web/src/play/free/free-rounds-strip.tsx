import type { FreeRounds } from '@croupier/contracts';
import { msg, rich } from '../../language/messages.js';
import { Amount } from '../../ui/amount.js';
import { classes } from '../../ui/classes.js';
import { minute } from '../../ui/format.js';
import type { FreePlay } from './free-play.js';
import './free-rounds.css';

interface StripProps {
  free: FreePlay;
  /** The chosen grant has no round left, and its last result has been shown. */
  isOver: boolean;
  isLocked: boolean;
}

const ENDINGS: Partial<Record<FreeRounds['status'], string>> = {
  expired: msg('Your free rounds have expired'),
  cancelled: msg('Your casino has ended your free rounds'),
};

export function FreeRoundsStrip({ free: { chosen, offer, choose }, isOver, isLocked }: StripProps) {
  const grant = chosen ?? offer;
  if (!grant) return null;
  const { remaining, rounds, currency, status } = grant;
  const stake = <Amount value={grant.amount} currency={currency} />;
  const won = <Amount value={grant.won} currency={currency} />;

  function words() {
    if (!chosen)
      return [
        msg('{remaining, plural, one {You have # free round} other {You have # free rounds}}', { remaining }),
        rich('{stake} each, until {time}', { stake, time: minute(grant?.expiresAt ?? '') }),
      ];
    if (!isOver)
      return [
        msg('Free rounds left: {remaining, number} of {rounds, number}', { remaining, rounds }),
        rich('{stake} each. Won: {won}', { stake, won }),
      ];
    // A cancellation may take the winnings back, and the grant does not say whether it did.
    return [
      ENDINGS[status] ?? msg('Your free rounds are over'),
      status === 'cancelled' ? undefined : rich('They won {won}', { won }),
    ];
  }
  const [title, detail] = words();
  return (
    <section class={classes('free-rounds', { chosen: chosen !== undefined })} aria-label={msg('Free rounds')}>
      <p role="status" data-testid="free-rounds">
        <strong>{title}</strong> <small>{detail}</small>
      </p>
      {!isOver && (
        <button type="button" class="button" disabled={isLocked} onClick={() => choose(offer)}>
          {chosen ? msg('Not now') : msg('Use them')}
        </button>
      )}
    </section>
  );
}
