import type { FreeRounds, GameListing } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { launched } from '../../session/launched.js';
import { chosenGrants, grants, isActive } from './grants.js';

export interface FreePlay {
  /** The grant that bets spend. It stays chosen when it is over, until the player has seen that. */
  chosen?: FreeRounds;
  /** While none is chosen: the one that expires first. */
  offer?: FreeRounds;
  choose: (grant?: FreeRounds) => void;
}

export function useFreePlay({ id: game, limits }: GameListing): FreePlay {
  const [chosenId, setChosenId] = useState(() => chosenGrants.get()?.[game]);
  const only = launched()?.currency;
  const usable = grants.value
    .filter(({ games, currency }) => games.includes(game) && currency === (only ?? currency))
    .filter(({ currency }) => limits.some((own) => own.currency === currency));
  const chosen = usable.find(({ id }) => id === chosenId);
  const [soonest] = usable.filter(isActive).sort((a, b) => a.expiresAt.localeCompare(b.expiresAt));
  return {
    chosen,
    offer: chosen ? undefined : soonest,
    choose(grant) {
      chosenGrants.set({ ...chosenGrants.get(), [game]: grant?.id });
      setChosenId(grant?.id);
    },
  };
}
