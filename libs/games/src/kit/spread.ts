import Fraction from 'fraction.js';
import { z } from 'zod';
import { sum } from './odds.js';

const RULE = 'must be a positive decimal string such as "1.50"';

/** Given back without needless zeros, so that equal bets have equal params. */
const amount = z
  .string(RULE)
  .regex(/^(?=.*[1-9])\d{1,15}(\.\d{1,18})?$/, { error: RULE, abort: true })
  .overwrite((text) => text.replace(/^0+(?=\d)/, '').replace(/(\.\d*[1-9])0+$|\.0+$/, '$1'));

interface Spread<Spot> {
  bets: { on: Spot; amount: string }[];
}

/** The params of a stake that is spread over the spots of a layout. */
export function spreadOver<Spot>(on: z.ZodType<Spot>, maxBets: number): z.ZodType<Spread<Spot>> {
  return z.strictObject({ bets: z.array(z.strictObject({ on, amount })).min(1).max(maxBets) });
}

export function amountsOf<Spot>({ bets }: Spread<Spot>): string[] {
  return bets.map((bet) => bet.amount);
}

/** One exact multiplier for the whole stake, so that the payout is rounded once and not for each spot. */
export function spreadPays<Spot>({ bets }: Spread<Spot>, pays: (on: Spot) => Fraction): Fraction {
  return sum(bets.map((bet) => pays(bet.on).mul(bet.amount))).div(sum(bets.map((bet) => new Fraction(bet.amount))));
}
