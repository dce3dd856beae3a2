import {
  AccountStatement,
  AccountStatementQuery,
  type Activity,
  ActivityPage,
  ActivityQuery,
  ChangePage,
  type ChangeRecord,
  FeedQuery,
  type LargestWin,
  LargestWinPage,
  LargestWinsQuery,
  type LedgerEntry,
  LedgerPage,
  type Page,
  type PlayerCount,
  PlayerCountPage,
  PlayerCountQuery,
  PlayerId,
  type SearchHit,
  SearchPage,
  SearchQuery,
  type Settlement,
  SettlementPage,
  TransferPage,
  TransferQuery,
  type TransferRecord,
  TrialBalancePage,
  TrialBalanceQuery,
  type TrialBalanceRow,
  type WalletTransaction,
  WalletTransactionPage,
  WalletTransactionQuery,
} from '@croupier/contracts';
import { Controller, Get, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { Allow, type Caller, CurrentCaller, STAFF } from '../auth/caller.js';
import { Returns } from '../http/openapi.js';
import { BooksService } from './books.service.js';
import { FeedsService } from './feeds.service.js';
import { ReportsService } from './reports.service.js';
import { SearchService } from './search.service.js';

/** Generated clients take their method names from these ids, so a route keeps the one that it was released with. */
const KnownAs = (operationId: string) => ApiOperation({ operationId });

@Controller('v1')
export class FinanceController {
  constructor(
    private readonly feeds: FeedsService,
    private readonly reports: ReportsService,
    private readonly books: BooksService,
    private readonly finder: SearchService,
  ) {}

  @Get('settlements')
  @Allow(...STAFF)
  @Returns(200, SettlementPage, 'Every settlement, oldest first, as a feed to follow')
  @KnownAs('wallet_settlements')
  settlements(
    @CurrentCaller() caller: Caller,
    @Query({ schema: FeedQuery }) query: FeedQuery,
  ): Promise<Page<Settlement>> {
    return this.feeds.settlements(caller, query);
  }

  @Get('ledger')
  @Allow(...STAFF)
  @Returns(200, LedgerPage, 'Every movement of money, oldest first, as a feed to follow')
  ledger(@CurrentCaller() caller: Caller, @Query({ schema: FeedQuery }) query: FeedQuery): Promise<Page<LedgerEntry>> {
    return this.feeds.ledger(caller, query);
  }

  @Get('controls/changes')
  @Allow(...STAFF)
  @Returns(200, ChangePage, 'Every change of a limit or switch, oldest first, as a feed to follow')
  @KnownAs('controls_changes')
  changes(
    @CurrentCaller() caller: Caller,
    @Query({ schema: FeedQuery }) query: FeedQuery,
  ): Promise<Page<ChangeRecord>> {
    return this.feeds.changes(caller, query);
  }

  @Get('transfers')
  @Allow(...STAFF)
  @Returns(
    200,
    TransferPage,
    'The deposits, withdrawals and adjustments that have your reference, refused ones included',
  )
  transfers(
    @CurrentCaller() caller: Caller,
    @Query({ schema: TransferQuery }) query: TransferQuery,
  ): Promise<Page<TransferRecord>> {
    return this.feeds.transfers(caller, query);
  }

  @Get('wallet-transactions')
  @Allow(...STAFF)
  @Returns(
    200,
    WalletTransactionPage,
    "A day's transactions with brands' own wallets, with both sides' ids. CSV has all pages",
  )
  walletTransactions(
    @CurrentCaller() caller: Caller,
    @Query({ schema: WalletTransactionQuery }) query: WalletTransactionQuery,
  ): Promise<Page<WalletTransaction> | StreamableFile> {
    return this.feeds.transactions(caller, query);
  }

  @Get('reports/activity')
  @Allow(...STAFF)
  @Returns(
    200,
    ActivityPage,
    'Turnover, payouts, revenue, open stakes and liability by day or month. CSV has all pages',
  )
  activity(
    @CurrentCaller() caller: Caller,
    @Query({ schema: ActivityQuery }) query: ActivityQuery,
  ): Promise<Page<Activity> | StreamableFile> {
    return this.reports.activity(caller, query);
  }

  @Get('reports/players')
  @Allow(...STAFF)
  @Returns(200, PlayerCountPage, 'How many played, by day or month')
  players(
    @CurrentCaller() caller: Caller,
    @Query({ schema: PlayerCountQuery }) query: PlayerCountQuery,
  ): Promise<Page<PlayerCount>> {
    return this.reports.players(caller, query);
  }

  @Get('reports/largest-wins')
  @Allow(...STAFF)
  @Returns(200, LargestWinPage, 'The largest payouts of rounds that paid more than their stake')
  largestWins(
    @CurrentCaller() caller: Caller,
    @Query({ schema: LargestWinsQuery }) query: LargestWinsQuery,
  ): Promise<Page<LargestWin>> {
    return this.reports.largestWins(caller, query);
  }

  @Get('reports/trial-balance')
  @Allow(...STAFF)
  @Returns(200, TrialBalancePage, 'The four books as of any time, by currency, brand or player. CSV has all pages')
  trialBalance(
    @CurrentCaller() caller: Caller,
    @Query({ schema: TrialBalanceQuery }) query: TrialBalanceQuery,
  ): Promise<Page<TrialBalanceRow> | StreamableFile> {
    return this.books.trialBalance(caller, query);
  }

  @Get('players/:id/statement')
  @Allow(...STAFF)
  @Returns(200, AccountStatement, "A player's opening balances, entries and closing balances. CSV has all pages")
  statement(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @Query({ schema: AccountStatementQuery }) query: AccountStatementQuery,
  ): Promise<AccountStatement | StreamableFile> {
    return this.books.statement(caller, playerId, query);
  }

  @Get('search')
  @Allow(...STAFF)
  @Returns(200, SearchPage, 'Find a player, round, transfer or wallet transaction')
  search(
    @CurrentCaller() caller: Caller,
    @Query({ schema: SearchQuery }) query: SearchQuery,
  ): Promise<Page<SearchHit>> {
    return this.finder.search(caller, query);
  }
}
