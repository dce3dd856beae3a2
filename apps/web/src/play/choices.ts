/** What the player has chosen for the next bet. It outlasts a reload, and no amount ever passes to another currency. */
import type { NewBet } from '@croupier/client';
import { GameData, type GameListing } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import { useState } from 'preact/hooks';
import { z } from 'zod';
import type { GameUi } from '../games/game-ui.js';
import { msg } from '../language/messages.js';
import { currency } from '../session/currency.js';
import { launched } from '../session/launched.js';
import { remembered, stored } from '../session/storage.js';
import { money } from '../ui/format.js';
import { asTyped } from '../ui/typed-number.js';
import { type FreePlay, useFreePlay } from './free/free-play.js';
import { type Limits, readSpread, readStake, usualStake } from './stake.js';

export interface Choices {
  limits: Limits;
  /** As typed. With a layout, it is the chip. */
  stake: string;
  setStake: (text: string) => void;
  params: GameData;
  setParams: (params: GameData) => void;
  free: FreePlay;
}

const Options = z.object({ params: GameData, currency: z.string() });

/** The stake lasts from game to game, and the options for one version of one game's rules. */
export function useChoices(listing: GameListing, ui: GameUi): Choices {
  const { id, rules, limits: all } = listing;
  const free = useFreePlay(listing);
  const grant = free.chosen;
  const code = grant?.currency ?? currency.value;
  // A launch's token bets in no other currency than its own.
  const limits = all.find((own) => own.currency === code) ?? (launched() ? undefined : all[0]);
  if (!limits) throw new Error(msg('This house does not take bets on this game.'));
  const savedStake = stored('localStorage', `stake.${limits.currency}`);
  const savedOptions = remembered('localStorage', `options.${id}.${rules}`, Options);
  // Read once, so that another tab's choice cannot change what is on this one's screen.
  const [stakes, setStakes] = useState(
    () => new Map(all.map((own) => [own.currency, stored('localStorage', `stake.${own.currency}`).get()])),
  );
  const [options, setOptions] = useState(() => savedOptions.get());
  const holdsOtherMoney = ui.spread && options?.currency !== limits.currency;
  return {
    limits,
    free,
    // On a layout, a free round's stake is one chip.
    stake: grant ? asTyped(grant.amount) : (stakes.get(limits.currency) ?? usualStake(limits)),
    setStake(text) {
      savedStake.set(text);
      setStakes(new Map(stakes).set(limits.currency, text));
    },
    params: options && !holdsOtherMoney ? options.params : ui.defaults,
    setParams(params) {
      savedOptions.set({ params, currency: limits.currency });
      setOptions({ params, currency: limits.currency });
    },
  };
}

/** The bet that the screen shows, on the terms that it shows. */
export function betOf(
  listing: GameListing,
  ui: GameUi,
  { limits, stake, params, free }: Choices,
): NewBet | { fault: string } {
  const lack = ui.lacks?.(params);
  if (lack !== undefined) return { fault: lack };
  const total = ui.spread ? readSpread(ui.spread(params), limits) : readStake(stake, limits);
  if ('fault' in total) return total;
  const bet = { game: listing.id, amount: total.amount, currency: limits.currency, params, terms: listing.terms };
  const grant = free.chosen;
  if (!grant) return bet;
  if (unitsOf(total.amount) === unitsOf(grant.amount)) return { ...bet, freeRoundsId: grant.id };
  const amount = money(grant.amount, grant.currency);
  return { fault: msg('A free round stakes exactly {amount}. Clear the table, and put down one chip.', { amount }) };
}
