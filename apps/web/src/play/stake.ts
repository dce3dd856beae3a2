import type { GameListing } from '@croupier/contracts';
import { AMOUNT_PATTERN, decimalsOf, formatAmount, parseAmount, unitsOf } from '@croupier/money';
import { money, trimmed } from '../ui/format.js';

export type Limits = GameListing['limits'][number];
export type Reading = { amount: string } | { fault: string };

/** In minimum stakes: 1 USD with the default settings. */
const USUAL_STAKE = 100n;

/** What was typed, as an amount within the limits. A comma is refused, since "1,000" could be one or a thousand. */
export function readStake(text: string, limits: Limits): Reading {
  const { currency, minStake, maxStake } = limits;
  const typed = text.trim().replace(/^\.(?=\d)/, '0.');
  if (!AMOUNT_PATTERN.test(typed))
    return { fault: 'Write the stake in digits, with a point for decimals, such as 1.50.' };
  const decimals = decimalsOf(minStake);
  const units = parseAmount(typed, decimals);
  if (units === undefined) return { fault: `${currency} has at most ${decimals} decimals.` };
  if (units < unitsOf(minStake)) return { fault: `The least stake is ${money(minStake, currency)}.` };
  if (units > unitsOf(maxStake)) return { fault: `The greatest stake is ${money(maxStake, currency)}.` };
  return { amount: formatAmount(units, decimals) };
}

/** The sum of the chips on a layout. */
export function readSpread(amounts: string[], limits: Limits): Reading {
  const decimals = decimalsOf(limits.minStake);
  const units = amounts.map((amount) => parseAmount(amount, decimals));
  if (units.includes(undefined)) return { fault: `${limits.currency} has at most ${decimals} decimals.` };
  return readStake(
    formatAmount(
      units.reduce<bigint>((sum, chip) => sum + (chip ?? 0n), 0n),
      decimals,
    ),
    limits,
  );
}

function within(units: bigint, { minStake, maxStake }: Limits): string {
  const [least, most] = [unitsOf(minStake), unitsOf(maxStake)];
  return trimmed(formatAmount(units < least ? least : units > most ? most : units, decimalsOf(minStake)));
}

export function usualStake(limits: Limits): string {
  return within(USUAL_STAKE * unitsOf(limits.minStake), limits);
}

export function scaledStake(text: string, by: 'half' | 'double', limits: Limits): string {
  const units = parseAmount(text.trim(), decimalsOf(limits.minStake)) ?? 0n;
  return within(by === 'half' ? units / 2n : units * 2n, limits);
}
