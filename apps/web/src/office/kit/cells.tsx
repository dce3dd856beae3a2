/** Small things that many lists show. */
import { DEFAULT_BRAND, type Player } from '@croupier/contracts';
import { href } from '../../shell/location.js';
import { signedMoney } from '../../ui/format.js';
import { useDesk } from '../desk.js';

const SHORT_ID_LENGTH = 8;

export const isZero = (amount: string) => !/[1-9]/.test(amount);

export function Nothing() {
  return <span class="dim">–</span>;
}

/** The search box takes it. */
export function ShortId({ id }: { id: string }) {
  return <code title={id}>{id.slice(0, SHORT_ID_LENGTH)}</code>;
}

export function RoundLink({ id }: { id?: string | null }) {
  const { may } = useDesk();
  if (!id) return <Nothing />;
  const short = <ShortId id={id} />;
  return may.seePlayers ? <a href={href('office/round', { id })}>{short}</a> : short;
}

export const playerHref = (screen: string, { playerId, brand }: Player) =>
  href(`office/${screen}`, { id: playerId, brand });

/** A key that may not read players is led to the statement, which it may read. */
export function PlayerLink({ playerId, brand }: { playerId?: string | null; brand?: string | null }) {
  const desk = useDesk();
  if (!playerId) return <Nothing />;
  const player = { playerId, brand: brand ?? desk.brand ?? DEFAULT_BRAND };
  return (
    <span class="player">
      <a href={playerHref(desk.may.seePlayers ? 'player' : 'statement', player)} title={playerId}>
        <bdi>{playerId}</bdi>
      </a>
      {player.brand !== (desk.brand ?? DEFAULT_BRAND) && <small class="dim"> {player.brand}</small>}
    </span>
  );
}

/** The player that an address names. */
export function usePlayerIn(query: URLSearchParams): Player {
  const { me, brand } = useDesk();
  return { playerId: query.get('id') ?? '', brand: me.brand ?? query.get('brand') ?? brand ?? DEFAULT_BRAND };
}

export function Time({ at, timeZone }: { at: string; timeZone?: string }) {
  const text = new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium', timeZone });
  return (
    <time class="dim" dateTime={at} title={at}>
      {text}
    </time>
  );
}

export function Change({ amount, currency }: { amount: string; currency?: string }) {
  if (isZero(amount)) return <Nothing />;
  return <span class={amount.startsWith('-') ? 'bad' : 'good'}>{signedMoney(amount, currency)}</span>;
}
