import { Count } from '../../fields.js';
import type { ChangeRecord } from '../../http/controls.js';
import {
  type Activity,
  ActivityQuery,
  FeedQuery,
  type LedgerEntry,
  TransferQuery,
  type TransferRecord,
  TrialBalanceQuery,
  type TrialBalanceRow,
} from '../../http/finance.js';
import { HistoryQuery } from '../../http/requests.js';
import type { Page, Settlement } from '../../http/responses.js';
import type { RoundMoney } from '../replies.js';

/** The wallet's lists, feeds and reports. */
export const FINANCE_QUERIES = {
  stakes: HistoryQuery,
  settlements: FeedQuery,
  ledger: FeedQuery,
  transfers: TransferQuery,
  changes: FeedQuery,
  activity: ActivityQuery,
  /** With `upTo`, only the entries up to that position count. */
  trialBalance: TrialBalanceQuery.extend({ upTo: Count.optional() }),
};

export interface FinanceAnswers {
  stakes: Page<RoundMoney>;
  settlements: Page<Settlement>;
  ledger: Page<LedgerEntry>;
  transfers: Page<TransferRecord>;
  changes: Page<ChangeRecord>;
  activity: Page<Activity>;
  trialBalance: Page<TrialBalanceRow>;
}
