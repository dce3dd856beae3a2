import type {
  AccountStatement,
  AccountStatementQuery,
  Activity,
  ActivityQuery,
  Brand,
  ChangeRecord,
  FeedQuery,
  HouseControl,
  LargestWin,
  LargestWinsQuery,
  LedgerEntry,
  Me,
  Page,
  ParkedMessage,
  PlayerCount,
  PlayerCountQuery,
  Rates,
  Receipt,
  SearchHit,
  Settlement,
  ShardStatus,
  TransferRecord,
  TrialBalanceQuery,
  TrialBalanceRow,
  WalletTransaction,
  WalletTransactionQuery,
} from '@croupier/contracts';
import { type ConnectionOptions, path } from './connection.js';
import type { Paging } from './pages.js';
import { PublicClient } from './public-client.js';

export interface KeyOptions extends ConnectionOptions {
  readonly key: string;
  /** Narrows a key of the whole deployment to one brand: every call is made as that brand's key would make it. */
  readonly brand?: string;
}

/** Its `brand` narrows this one call, as the option does every call. */
type Filter<Query> = Partial<Omit<Query, 'format'>> & { brand?: string };

export type FeedFilter = Filter<FeedQuery>;
export type ActivityFilter = Filter<ActivityQuery>;
export type TrialBalanceFilter = Filter<TrialBalanceQuery>;
export type StatementFilter = Filter<AccountStatementQuery>;
export type WalletTransactionFilter = Filter<WalletTransactionQuery> & { day: string };

/** What the operator's, the support desk's and the auditor's keys can all read. */
export class StaffClient extends PublicClient {
  constructor(options: KeyOptions) {
    super(options, options.key, { brand: options.brand });
  }

  /** The key's role, and its brand if it has one. */
  me(): Promise<Me> {
    return this.connection.get('/v1/me');
  }

  /** A brand's key gets only its own. */
  async brands(): Promise<Brand[]> {
    return (await this.connection.get<Page<Brand>>('/v1/brands')).items;
  }

  brand(id: string): Promise<Brand> {
    return this.connection.get(path`/v1/brands/${id}`);
  }

  settlements(query?: FeedFilter): Promise<Page<Settlement>> {
    return this.connection.get('/v1/settlements', query);
  }

  ledger(query?: FeedFilter): Promise<Page<LedgerEntry>> {
    return this.connection.get('/v1/ledger', query);
  }

  /** `reference` is the idempotency key that a transfer was sent with. */
  transfers(reference: string, query?: Omit<FeedFilter, 'rewind'>): Promise<Page<TransferRecord>> {
    return this.connection.get('/v1/transfers', { ...query, reference });
  }

  activity(query?: ActivityFilter): Promise<Page<Activity>> {
    return this.connection.get('/v1/reports/activity', query);
  }

  activityCsv(query?: ActivityFilter): Promise<string> {
    return this.connection.text('/v1/reports/activity', { ...query, format: 'csv' });
  }

  trialBalance(query?: TrialBalanceFilter): Promise<Page<TrialBalanceRow>> {
    return this.connection.get('/v1/reports/trial-balance', query);
  }

  trialBalanceCsv(query?: TrialBalanceFilter): Promise<string> {
    return this.connection.text('/v1/reports/trial-balance', { ...query, format: 'csv' });
  }

  /** How many different players played in each period. */
  playerCounts(query?: Filter<PlayerCountQuery>): Promise<Page<PlayerCount>> {
    return this.connection.get('/v1/reports/players', query);
  }

  largestWins(query?: Filter<LargestWinsQuery>): Promise<Page<LargestWin>> {
    return this.connection.get('/v1/reports/largest-wins', query);
  }

  statement(playerId: string, query?: StatementFilter): Promise<AccountStatement> {
    return this.connection.get(path`/v1/players/${playerId}/statement`, query);
  }

  statementCsv(playerId: string, query?: StatementFilter): Promise<string> {
    return this.connection.text(path`/v1/players/${playerId}/statement`, { ...query, format: 'csv' });
  }

  /** What brands' own wallets acknowledged on one day. */
  walletTransactions(query: WalletTransactionFilter): Promise<Page<WalletTransaction>> {
    return this.connection.get('/v1/wallet-transactions', query);
  }

  walletTransactionsCsv(query: WalletTransactionFilter): Promise<string> {
    return this.connection.text('/v1/wallet-transactions', { ...query, format: 'csv' });
  }

  /** Players, rounds, transfers and wallet transactions, by an id or the start of one. */
  async search(text: string): Promise<SearchHit[]> {
    return (await this.connection.get<Page<SearchHit>>('/v1/search', { q: text })).items;
  }

  async controls(): Promise<HouseControl[]> {
    return (await this.connection.get<Page<HouseControl>>('/v1/controls')).items;
  }

  rates(): Promise<Rates> {
    return this.connection.get('/v1/rates');
  }

  controlChanges(query?: FeedFilter): Promise<Page<ChangeRecord>> {
    return this.connection.get('/v1/controls/changes', query);
  }

  /** Every shard, also one that is down. */
  async shards(): Promise<ShardStatus[]> {
    return (await this.connection.get<Page<ShardStatus>>('/v1/shards')).items;
  }

  /** The messages that a service could not handle, oldest first. */
  parked(paging?: Paging): Promise<Page<ParkedMessage>> {
    return this.connection.get('/v1/parked', paging);
  }

  receipt(roundId: string): Promise<Receipt> {
    return this.receiptOf(roundId);
  }
}
