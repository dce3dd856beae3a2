import {
  type AccountStatement,
  type AccountStatementQuery,
  type Balance,
  FOR_EVER,
  type Grouping,
  invalidField,
  type LedgerEntry,
  type Page,
  playerWithKey,
  SUMMED_BOOKS,
  type SumRow,
  type TrialBalanceQuery,
  TrialBalanceRow,
} from '@croupier/contracts';
import { formatAmount } from '@croupier/money';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { type Caller, keyFor } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';
import { ownerOf } from './activity.js';
import { Calendar } from './calendar.js';
import { CSV_PAGE_ITEMS, csvFile, pagesOf } from './csv.js';
import { readMerged } from './merge.js';
import { comparePlayers } from './player-order.js';
import { STATEMENT_COLUMNS, statementRows } from './statement-csv.js';
import { SumsService } from './sums.service.js';

/** The books as they stood at a time. The pages of one file are as of one place in the ledger. */
@Injectable()
export class BooksService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
    private readonly sums: SumsService,
  ) {}

  async trialBalance({ brand }: Caller, query: TrialBalanceQuery): Promise<Page<TrialBalanceRow> | StreamableFile> {
    const { by } = query;
    const asOf = new Date(query.asOf ?? FOR_EVER).toISOString();
    const summed = await this.sums.summed();
    const read = async (after = query.after): Promise<Page<TrialBalanceRow>> => {
      const { items: players, next } =
        by === 'player' ? await summed.players(brand, after) : { items: undefined, next: null };
      const rows = await summed.gather((back, upTo) =>
        back.query('wallet', 'books', { by, brand, players, asOf, upTo }),
      );
      return { items: trialBalanceOf(by, rows), next };
    };
    return query.format === 'csv'
      ? csvFile('trial-balance', Object.keys(TrialBalanceRow.shape), pagesOf(read))
      : read();
  }

  /** It needs only the player's own shard. */
  async statement(
    caller: Caller,
    id: string,
    query: AccountStatementQuery,
  ): Promise<AccountStatement | StreamableFile> {
    const { currency, format } = query;
    const calendar = new Calendar(query.timeZone);
    const [from, to] = [query.from, query.to].map((time) => time && calendar.instantOf(time));
    if (from && to && from > to) throw invalidField('from', 'must not be after to');
    const playerId = keyFor(caller, id);
    const back = this.backEnd.of(await this.shards.lookUp(playerId));
    const { upTo } = await back.query('wallet', 'summed', {});

    const booksAt = async (asOf: string) =>
      trialBalanceOf(
        'player',
        await back.query('wallet', 'books', { by: 'player', players: [playerId], currency, asOf, upTo }),
      );
    const [before, after] = await Promise.all([from ? booksAt(from) : [], booksAt(to ?? FOR_EVER)]);
    const closing = after.map(balanceOf);
    // The total of books that balance is zero, with the currency's decimals.
    const opening = after.map(({ currency: code, total }) =>
      balanceOf(before.find((row) => row.currency === code) ?? { currency: code, available: total, inPlay: total }),
    );

    const limit = format === 'csv' ? CSV_PAGE_ITEMS : query.limit;
    const read = async (cursor = query.after): Promise<Page<LedgerEntry>> => {
      const { items, next, more } = await readMerged([back.shard], { after: cursor, limit }, (_, part) =>
        back.query('wallet', 'ledger', { playerId, currency, from, to, upTo, limit, after: part }),
      );
      return { items, next: more ? next : null };
    };
    const heading = { ...playerWithKey(playerId), from: from ?? null, to: to ?? null, opening, closing };
    if (format === 'json') return { ...heading, ...(await read()) };
    return csvFile('statement', STATEMENT_COLUMNS, statementRows(heading, pagesOf(read)));
  }
}

const balanceOf = ({ currency, available, inPlay }: Balance): Balance => ({ currency, available, inPlay });

function trialBalanceOf(by: Grouping['by'], sums: readonly SumRow[]): TrialBalanceRow[] {
  const parts = new Map<string, [SumRow, ...SumRow[]]>();
  for (const row of sums) {
    const key = `${row.currency} ${row.group}`;
    parts.set(key, [row, ...(parts.get(key) ?? [])]);
  }
  return [...parts.values()]
    .sort(([a], [b]) => comparePlayers(a.group, b.group) || (a.currency < b.currency ? -1 : 1))
    .map((rows) => {
      const [{ group, currency, decimals }] = rows;
      const sum = (...books: (typeof SUMMED_BOOKS)[number][]) =>
        formatAmount(
          rows.flatMap((row) => books.map((book) => BigInt(row[book]))).reduce((a, b) => a + b),
          decimals,
        );
      const { brand, playerId } = ownerOf(by, group);
      const books = {
        cashier: sum('cashier'),
        available: sum('available'),
        inPlay: sum('inPlay'),
        house: sum('house'),
      };
      return { playerId, currency, ...books, total: sum(...SUMMED_BOOKS), brand };
    });
}
