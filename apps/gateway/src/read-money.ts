import { type Currencies, type Currency, formatAmount, parseAmount } from '@croupier/money';
import { invalidField } from './http/outcomes.js';

export interface Money {
  readonly currency: Currency;
  readonly units: bigint;
  /** In canonical text. */
  readonly amount: string;
}

export function readMoney(currencies: Currencies, sent: { amount: string; currency: string }): Money {
  const currency = currencies.get(sent.currency);
  if (!currency) throw invalidField('currency', `must be one of ${[...currencies.keys()].join(', ')}`);
  const units = parseAmount(sent.amount, currency.decimals);
  if (units === undefined) throw invalidField('amount', `${currency.code} has only ${currency.decimals} decimals`);
  return { currency, units, amount: formatAmount(units, currency.decimals) };
}
