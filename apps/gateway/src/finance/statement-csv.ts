import type { AccountStatement, Balance, LedgerEntry, Page } from '@croupier/contracts';
import type { Row } from './csv.js';

export const STATEMENT_COLUMNS = [
  ...['time', 'kind', 'currency', 'amount', 'balance', 'inPlay', 'sequence', 'game', 'roundId'],
  ...['transferId', 'reference', 'transactionId', 'walletId', 'reason'],
];

/** A row for each opening balance, entry and closing balance. An entry's `amount` is what it added to the balance. */
export async function* statementRows(
  { from, to, opening, closing }: Omit<AccountStatement, 'items' | 'next'>,
  pages: AsyncIterable<Page<LedgerEntry>>,
): AsyncGenerator<{ items: Row[] }> {
  const rowsOf = (kind: string, time: string | null, balances: Balance[]): Row[] =>
    balances.map(({ currency, available, inPlay }) => ({ time, kind, currency, balance: available, inPlay }));
  let before = rowsOf('opening', from, opening);
  for await (const { items } of pages) {
    yield { items: [...before, ...items.map((entry) => ({ ...entry, amount: entry.changes.available }))] };
    before = [];
  }
  yield { items: rowsOf('closing', to, closing) };
}
