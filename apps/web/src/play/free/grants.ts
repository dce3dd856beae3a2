/** The player's free rounds, as far as the boards have shown them. */
import type { FreeRounds, Round } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import { effect, signal } from '@preact/signals';
import { z } from 'zod';
import { onRound } from '../../session/round-news.js';
import { looks, player } from '../../session/session.js';
import { remembered } from '../../session/storage.js';
import { whileNothingIsUnseen } from '../../session/till.js';

export const grants = signal<FreeRounds[]>([]);

/**
 * By game, the grant that its bets spend. The choice outlasts a reload, so that a press meant for a free round does not
 * stake the player's own money.
 */
export const chosenGrants = remembered('sessionStorage', 'freeRounds', z.record(z.string(), z.string().optional()));

export const isActive = ({ status, remaining }: FreeRounds) => status === 'active' && remaining > 0;

/** The house counts a win before its board has played it out, so it is asked only between rounds. */
export async function reloadGrants(): Promise<void> {
  const client = player.peek()?.client;
  if (!client) return;
  const read = async () => {
    const active = await client.freeRounds({ status: 'active' });
    // The whole list grows for ever, and is needed only to tell how a chosen grant ended.
    const hasOneEnded = Object.values(chosenGrants.get() ?? {}).some((id) => !active.some((grant) => grant.id === id));
    const listed = hasOneEnded ? await client.freeRounds() : active;
    if (player.peek()?.client === client) grants.value = listed;
  };
  // The game can be played without them, and the house refuses a round that is not there.
  await whileNothingIsUnseen(read).catch(() => undefined);
}

function amend({ freeRoundsId }: Round, change: (grant: FreeRounds) => Partial<FreeRounds>): void {
  grants.value = grants.value.map((grant) => (grant.id === freeRoundsId ? { ...grant, ...change(grant) } : grant));
}

onRound('start', (round) => amend(round, ({ remaining }) => ({ remaining: Math.max(0, remaining - 1) })));

onRound('end', (round) => {
  amend(round, ({ won }) => ({ won: formatAmount(unitsOf(won) + unitsOf(round.payout ?? '0'), decimalsOf(won)) }));
  if (round.freeRoundsId !== undefined) void reloadGrants();
});

player.subscribe(() => (grants.value = []));

effect(() => {
  if (looks.value > 0) void reloadGrants();
});
