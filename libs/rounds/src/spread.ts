import { fieldProblem, type Problem } from '@croupier/contracts';
import type { Game, GameData } from '@croupier/games';
import { decimalsOf, formatAmount, parseAmount, unitsOf } from '@croupier/money';

/** A stake that is spread over a layout must be spread whole, in whole units. `amount` is in canonical text. */
export function spreadFault(game: Game, params: GameData, amount: string): Problem | undefined {
  const parts = game.spread?.(params);
  if (!parts) return undefined;
  const decimals = decimalsOf(amount);
  let total = 0n;
  for (const [i, part] of parts.entries()) {
    const units = parseAmount(part, decimals);
    if (units === undefined)
      return fieldProblem(`params.bets.${i}.amount`, `the currency has only ${decimals} decimals`);
    total += units;
  }
  if (total === unitsOf(amount)) return undefined;
  return fieldProblem(
    'params.bets',
    `the amounts add up to ${formatAmount(total, decimals)}, and not to the stake of ${amount}`,
  );
}
