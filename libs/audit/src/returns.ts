/**
 * Each game's actual return beside its exact one. Prizes are rare and large, so a normal approximation would raise
 * false alarms. Freedman's form of Bernstein's inequality holds at any volume, and for players who choose as they go:
 * a sum with variance V, whose steps are at most M, strays by more than sqrt(2VL) + 2ML/3 with a chance under e^-L.
 */
import type { GameReturn, GameTotals } from '@croupier/contracts';
import type { Finding } from './findings.js';
import type { Totals } from './totals.js';

/** One in a thousand million, since a live audit looks again after every batch. */
const L = Math.log(1e9);

function limitsOf({ exact, variance, capLoss, capGain = 0, largestWin, largestLoss, needsSkill }: GameTotals) {
  const tolerance = (largestStep: number) => Math.sqrt(2 * variance * L) + (2 * largestStep * L) / 3;
  // No top prize bounds every game, so the largest win so far stands for it.
  const high = exact + capGain + tolerance(Math.max(1, largestWin));
  return { low: needsSkill ? undefined : Math.max(0, exact - capLoss - tolerance(largestLoss)), high };
}

export function returnsOf({ games }: Pick<Totals, 'games'>): GameReturn[] {
  const described = games.map((totals) => {
    const { game, rounds } = totals;
    const mean = (sum: number) => (sum / rounds).toFixed(6);
    const { low, high } = limitsOf(totals);
    const limits = { low: low === undefined ? null : mean(low), high: mean(high) };
    return { game, rounds, actual: mean(totals.actual), exact: mean(totals.exact), ...limits };
  });
  return described.sort((a, b) => (a.game < b.game ? -1 : 1));
}

export function deviates({ actual, low, high }: GameReturn): boolean {
  return Number(actual) > Number(high) || (low !== null && Number(actual) < Number(low));
}

export function deviationFinding({ game, rounds, actual, exact, low, high }: GameReturn): Finding {
  const explained = low === null ? `up to ${high}` : `${low} to ${high}`;
  const message = `${game} returned ${actual} over ${rounds} rounds; its exact return is ${exact}, and chance explains ${explained}`;
  return { code: 'return_deviates', message };
}
