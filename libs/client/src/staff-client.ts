import type {
  Activity,
  ActivityQuery,
  Brand,
  ChangeRecord,
  FeedQuery,
  HouseControl,
  LedgerEntry,
  Page,
  Rates,
  Receipt,
  Settlement,
  TransferRecord,
  TrialBalanceQuery,
  TrialBalanceRow,
} from '@croupier/contracts';
import { type ConnectionOptions, path } from './connection.js';
import { PublicClient } from './public-client.js';

export interface KeyOptions extends ConnectionOptions {
  readonly key: string;
  /** Narrows a key of the whole deployment to one brand: every call is made as that brand's key would make it. */
  readonly brand?: string;
}

export interface Me {
  role: 'operator' | 'support' | 'auditor';
  brand: string | null;
}

export type ActivityFilter = Partial<Omit<ActivityQuery, 'format'>>;
export type TrialBalanceFilter = Partial<Omit<TrialBalanceQuery, 'format'>>;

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

  settlements(query?: Partial<FeedQuery>): Promise<Page<Settlement>> {
    return this.connection.get('/v1/settlements', query);
  }

  ledger(query?: Partial<FeedQuery>): Promise<Page<LedgerEntry>> {
    return this.connection.get('/v1/ledger', query);
  }

  /** `reference` is the idempotency key that a transfer was sent with. */
  transfers(reference: string, query?: Partial<FeedQuery>): Promise<Page<TransferRecord>> {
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

  async controls(): Promise<HouseControl[]> {
    return (await this.connection.get<Page<HouseControl>>('/v1/controls')).items;
  }

  rates(): Promise<Rates> {
    return this.connection.get('/v1/rates');
  }

  controlChanges(query?: Partial<FeedQuery>): Promise<Page<ChangeRecord>> {
    return this.connection.get('/v1/controls/changes', query);
  }

  receipt(roundId: string): Promise<Receipt> {
    return this.receiptOf(roundId);
  }
}
