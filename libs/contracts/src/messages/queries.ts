import { z } from 'zod';
import type { BackEndName } from '../events/envelope.js';
import { Count } from '../fields.js';
import { AUDIT_QUERIES, type AuditAnswers } from './queries/audit.js';
import { COMMON_QUERIES, type CommonAnswers } from './queries/common.js';
import { FINANCE_QUERIES, type FinanceAnswers } from './queries/finance.js';
import { ENGINE_QUERIES, type EngineAnswers, SEED_QUERIES, type SeedAnswers } from './queries/play.js';
import { WALLET_QUERIES, type WalletAnswers } from './queries/wallet.js';
import { ReplyTo } from './replies.js';

export * from './queries/audit.js';
export * from './queries/common.js';
export * from './queries/finance.js';
export * from './queries/play.js';

/** Each goes to the service that owns the data, and can be dropped or repeated. None moves money or writes to a player's stream. */
export const QUERY_INPUTS = {
  ...COMMON_QUERIES,
  ...WALLET_QUERIES,
  ...FINANCE_QUERIES,
  ...SEED_QUERIES,
  ...ENGINE_QUERIES,
  ...AUDIT_QUERIES,
};

export type QueryName = keyof typeof QUERY_INPUTS;
export type QueryInput<Name extends QueryName> = z.infer<(typeof QUERY_INPUTS)[Name]>;

export interface QueryOutputs
  extends CommonAnswers, WalletAnswers, FinanceAnswers, SeedAnswers, EngineAnswers, AuditAnswers {}

export interface QueriesOf extends Record<BackEndName, QueryName> {
  wallet: keyof (CommonAnswers & WalletAnswers & FinanceAnswers);
  'seed-service': keyof (CommonAnswers & SeedAnswers);
  'game-engine': keyof (CommonAnswers & EngineAnswers);
  auditor: 'ping' | keyof AuditAnswers;
}

export const QueryMessage = z.object({
  name: z.enum(Object.keys(QUERY_INPUTS) as QueryName[]),
  input: z.unknown(),
  replyTo: ReplyTo,
  /** Whose turn it takes. Our own queries have none. */
  caller: z.string().max(200).optional(),
  /** These two are by the sender's monotonic clock. */
  sentMs: Count.default(0),
  deadlineMs: Count,
});
export type QueryMessage = z.infer<typeof QueryMessage>;
