/** What the game and the casino's page around it say to each other. docs/integrators/launch.md lists the messages. */
import type { LaunchedSession, Round } from '@croupier/contracts';
import { computed, effect } from '@preact/signals';
import { z } from 'zod';
import { onRound } from '../session/round-news.js';
import { purse } from '../session/till.js';

const BalanceChanged = z.object({ type: z.literal('croupier.balanceChanged') });

export const isFramed = parent !== window;

/** As a browser writes them, without a default port. One that it cannot read can hold no frame. */
function originsOf({ brand }: LaunchedSession): string[] {
  const written = brand.origins.flatMap((origin) => {
    try {
      return new URL(origin).origin;
    } catch {
      return [];
    }
  });
  return [...new Set(written)];
}

/** The browser hands it to the parent only if that is at the origin named. */
export function tellCasino(session: LaunchedSession, event: string, facts: object = {}): void {
  if (!isFramed) return;
  const { game, mode, currency } = session;
  // It also logs an error for each origin that is not the parent's, so those are left out where it says which that is.
  const holder = (location.ancestorOrigins as DOMStringList | undefined)?.[0];
  const origins = originsOf(session);
  for (const origin of holder && origins.includes(holder) ? [holder] : origins)
    parent.postMessage({ type: `croupier.${event}`, game, mode, currency, ...facts }, origin);
}

const stakeOf = ({ id, totalStake, freeRoundsId }: Round) => ({
  roundId: id,
  stake: totalStake,
  ...(freeRoundsId && { freeRoundsId }),
});

/** The casino hears only what the screen shows, so its own page can spoil no result. */
export function talkToCasino(session: LaunchedSession, onBalanceChanged: () => void): void {
  tellCasino(session, 'ready');
  // A round that is over at once may have taken more stake on its way, as the board is yet to show.
  onRound('start', (round) => tellCasino(session, 'roundStart', { ...stakeOf(round), stake: round.amount }));
  onRound('end', (round) =>
    tellCasino(session, 'roundEnd', { ...stakeOf(round), status: round.status, payout: round.payout }),
  );
  const balance = computed(() => purse.value.balance(session.currency));
  effect(() => tellCasino(session, 'balance', { balance: balance.value }));

  addEventListener('message', ({ source, origin, data }) => {
    const isCasino = source === parent && originsOf(session).includes(origin);
    if (isCasino && BalanceChanged.safeParse(data).success) onBalanceChanged();
  });
}
