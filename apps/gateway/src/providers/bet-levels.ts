import type { GameListing } from '@croupier/contracts';
import { type Currency, unitsOf } from '@croupier/money';

export interface BetLevel {
  readonly level: number;
  readonly units: bigint;
}

/**
 * A currency's stakes in the series 1, 2, 5, 10…, numbered from the least that the wallet can carry. No game's limits enter
 * into it, so a level means the same stake in every game, and still does when an issue is repeated after they have changed.
 */
export function betLevels({ decimals, minStake, maxStake }: Currency, walletDecimals: number): BetLevel[] {
  const stakes: bigint[] = [];
  for (let power = 10n ** BigInt(Math.max(0, decimals - walletDecimals)); power <= maxStake; power *= 10n)
    stakes.push(power, 2n * power, 5n * power);
  return stakes.filter((units) => units >= minStake && units <= maxStake).map((units, i) => ({ level: i + 1, units }));
}

export const isWithin = ({ minStake, maxStake }: GameListing['limits'][number], { units }: BetLevel) =>
  units >= unitsOf(minStake) && units <= unitsOf(maxStake);
