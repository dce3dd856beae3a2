export type {
  AccountStatement,
  ActiveSeeds,
  Activity,
  AuditFinding,
  AuditSummary,
  Balance,
  Brand,
  BrandLook,
  Chain,
  ChangeRecord,
  FreeRounds,
  GameAction,
  GameListing,
  HouseControl,
  LargestWin,
  Launch,
  LaunchedSession,
  LedgerEntry,
  Me,
  OnchainDeployment,
  Page,
  ParkedMessage,
  ParkedRetry,
  PlayerCount,
  PlayerLimits,
  ProblemCode,
  ProblemDocument,
  Receipt,
  Round,
  RoundEvent,
  SearchHit,
  SeatedBet,
  SeedPair,
  Session,
  Settlement,
  ShardStatus,
  TableEvent,
  TableGame,
  TableRound,
  TableSnapshot,
  TransferReceipt,
  TransferRecord,
  TrialBalanceRow,
  WalletCall,
  WalletHealth,
  WalletTransaction,
} from '@croupier/contracts';
export type { Evidence, Fault, Unplayed } from '@croupier/audit';
export * from './auditor-client.js';
export type { PairCheck } from './check-pair.js';
export { ForkError, type LogChange, type SignedCheckpoint, UnsignedCheckpointError } from './checkpoint-keeper.js';
export type { ConnectionOptions, Credential, Keyed } from './connection.js';
export * from './errors.js';
export * from './games.js';
export * from './operator-client.js';
export { itemsOf, type Paging } from './pages.js';
export * from './player-client.js';
export * from './public-client.js';
export { randomText } from './random.js';
export type { CheckedRotation, SeedOptions } from './seed-keeper.js';
export * from './staff-client.js';
export type { TableNews } from './table-feed.js';
export type { Store } from './store.js';
