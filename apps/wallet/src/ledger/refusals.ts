import { fieldProblem, type Problem } from '@croupier/contracts';
import { type Currencies, type Currency, decimalsOf, formatAmount } from '@croupier/money';

export const KEY_REUSED: Problem = {
  code: 'idempotency_conflict',
  field: 'Idempotency-Key',
  detail: 'this Idempotency-Key was already used for a different request',
};

export const CATCHING_UP: Problem = {
  code: 'unavailable',
  detail: "the wallet does not have the house's latest changes yet; send the same request again",
};

export const TERMS_CHANGED: Problem = {
  code: 'terms_changed',
  field: 'terms',
  detail: "terms: are not the game's present ones; show the player those of GET /v1/games, and bet under a new key",
};

export const SEEDS_CHANGED: Problem = {
  code: 'seeds_changed',
  field: 'signed.text.seeds',
  detail:
    'signed.text.seeds: are not the next ones, so the stake was given back; read /v1/seeds, and bet under a new key',
};

/** The gateway has checked this. It can fail here only while the two run with different settings. */
export function currencyOf(currencies: Currencies, money: { amount: string; currency: string }): Currency | undefined {
  const currency = currencies.get(money.currency);
  return currency?.decimals === decimalsOf(money.amount) ? currency : undefined;
}

export function unknownCurrency(code: string): Problem {
  return fieldProblem('currency', `the wallet does not keep ${code}`);
}

export function insufficientFunds(available: bigint, { code, decimals }: Pick<Currency, 'code' | 'decimals'>): Problem {
  const detail = `amount is more than the ${formatAmount(available, decimals)} ${code} available`;
  return { code: 'insufficient_funds', field: 'amount', detail };
}
