/** Reports worked out from the feeds' records one by one, with none of the server's code. */
import { formatAmount, unitsOf } from '@croupier/money';
import Fraction from 'fraction.js';

/** Every item of a list, or of a feed up to its end. */
export async function readAll(read, after = undefined) {
  const items = [];
  for (let cursor = after; ;) {
    const page = await read(cursor);
    items.push(...page.items);
    if (page.next === null || page.next === cursor) return items;
    cursor = page.next;
  }
}

export const localDay = (time, timeZone) => new Date(time).toLocaleDateString('sv-SE', { timeZone });

/** `changes` are `{changedAt, base, rates}`, in order. */
export function worthIn(into, changes, amount, currency, time) {
  const held = changes.filter(({ changedAt }) => changedAt <= time);
  const base = held.at(-1)?.base;
  const since = held.findLastIndex((change) => change.base !== base) + 1;
  const rates = Object.assign({ [base]: '1' }, ...held.slice(since).map((change) => change.rates));
  const value = new Fraction(amount);
  return currency === into ? value : value.mul(rates[currency]).div(rates[into]);
}

export function roundedTo(decimals, exact) {
  const units = exact
    .abs()
    .mul(10n ** BigInt(decimals))
    .add(1, 2)
    .floor();
  return formatAmount(exact.s * units.n, decimals);
}

/** By `keyOf` a settlement: what a report should say of those rounds. `worthOf` gives an amount as a fraction. */
export function sumSettlements(settlements, keyOf, worthOf, decimalsOf) {
  const groups = groupBy(settlements, keyOf);
  return Object.fromEntries(
    [...groups].map(([key, all]) => {
      const settled = all.filter(({ outcome }) => outcome === 'settled');
      const [cash, free] = [false, true].map((isFree) => settled.filter((each) => 'freeStake' in each === isFree));
      const sum = (some, field) => some.reduce((total, each) => total.add(worthOf(each[field], each)), new Fraction(0));
      const show = (exact) => roundedTo(decimalsOf(all[0]), exact);
      const [turnover, payouts] = [sum(cash, 'stake'), sum(cash, 'payout')];
      const figures = {
        ...{ rounds: cash.length, voids: all.length - settled.length, freeRounds: free.length },
        ...{ turnover: show(turnover), payouts: show(payouts), revenue: show(turnover.sub(payouts)) },
        ...{ freeStakes: show(sum(free, 'freeStake')), freePayouts: show(sum(free, 'payout')) },
      };
      return [key, figures];
    }),
  );
}

/** The same figures of a report's rows. Rows with no ended round are left out. */
export function roundFigures(rows, keyOf) {
  return Object.fromEntries(
    rows
      .filter(({ rounds, voids, freeRounds }) => rounds + voids + freeRounds > 0)
      .map((row) => {
        const { rounds, voids, freeRounds, turnover, payouts, revenue, freeStakes, freePayouts } = row;
        return [keyOf(row), { rounds, voids, freeRounds, turnover, payouts, revenue, freeStakes, freePayouts }];
      }),
  );
}

export const sumOf = (amounts) => amounts.reduce((sum, amount) => sum + unitsOf(amount), 0n);

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}
