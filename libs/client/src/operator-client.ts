import type {
  AdjustmentRequest,
  Attribution,
  Balance,
  Brand,
  BrandRequest,
  CancellationRequest,
  ChangeRecord,
  DemoLaunchRequest,
  FreeRounds,
  FreeRoundsQuery,
  FreeRoundsRequest,
  GameLimitsRequest,
  HistoryQuery,
  Launch,
  LaunchRequest,
  NewBrandRequest,
  OperatorExclusionRequest,
  OperatorLimitRequest,
  PaceRequest,
  Page,
  ParkedRetry,
  PlayerLimits,
  RatesRecord,
  RatesRequest,
  Retirement,
  Round,
  RoundEvent,
  SeedPair,
  TableEvent,
  Session,
  SessionRequest,
  ShardRequest,
  ShardWeight,
  SuspensionRequest,
  TransferReceipt,
  TransferRequest,
  WalletCall,
  WalletHealth,
  WeightRequest,
} from '@croupier/contracts';
import { AuditorClient } from './auditor-client.js';
import { type Keyed, path } from './connection.js';
import type { Paging } from './pages.js';

/** With a support key, it can read players, rounds and all that a `StaffClient` can. */
export class OperatorClient extends AuditorClient {
  /** A brand with its own wallet must name the `currency`. */
  createSession(playerId: string, session?: Omit<SessionRequest, 'playerId'>): Promise<Session> {
    return this.connection.post('/v1/sessions', { ...session, playerId });
  }

  /** A URL that opens one game for the player, once. */
  launch(launch: LaunchRequest): Promise<Launch> {
    return this.connection.post('/v1/launches', launch);
  }

  /** The same, for a guest with play money. */
  launchDemo(launch: DemoLaunchRequest): Promise<Launch> {
    return this.connection.post('/v1/launches/demo', launch);
  }

  /** A URL that shows one round, and can do nothing else. */
  roundLink(roundId: string): Promise<Launch> {
    return this.connection.post(path`/v1/rounds/${roundId}/links`, {});
  }

  grantFreeRounds(playerId: string, grant: FreeRoundsRequest, options?: Keyed): Promise<FreeRounds> {
    return this.connection.postOnce(path`/v1/players/${playerId}/free-rounds`, grant, options);
  }

  freeRounds(playerId: string, query?: Partial<FreeRoundsQuery>): Promise<Page<FreeRounds>> {
    return this.connection.get(path`/v1/players/${playerId}/free-rounds`, query);
  }

  cancelFreeRounds(id: string, attribution: CancellationRequest = {}): Promise<FreeRounds> {
    return this.connection.post(path`/v1/free-rounds/${id}/cancellations`, attribution);
  }

  /** The calls that a brand's wallet has yet to acknowledge. */
  walletCalls(paging?: Paging): Promise<Page<WalletCall>> {
    return this.connection.get('/v1/wallet-calls', paging);
  }

  async walletHealth(): Promise<WalletHealth[]> {
    return (await this.connection.get<Page<WalletHealth>>('/v1/wallet-calls/health')).items;
  }

  retryWalletCall(id: string): Promise<WalletCall> {
    return this.connection.post(path`/v1/wallet-calls/${id}/retries`, {});
  }

  deposit(playerId: string, transfer: TransferRequest, options?: Keyed): Promise<TransferReceipt> {
    return this.connection.postOnce(path`/v1/players/${playerId}/deposits`, transfer, options);
  }

  withdraw(playerId: string, transfer: TransferRequest, options?: Keyed): Promise<TransferReceipt> {
    return this.connection.postOnce(path`/v1/players/${playerId}/withdrawals`, transfer, options);
  }

  adjust(playerId: string, adjustment: AdjustmentRequest, options?: Keyed): Promise<TransferReceipt> {
    return this.connection.postOnce(path`/v1/players/${playerId}/adjustments`, adjustment, options);
  }

  async balances(playerId: string): Promise<Balance[]> {
    return (await this.connection.get<Page<Balance>>(path`/v1/players/${playerId}/balances`)).items;
  }

  rounds(query?: Partial<HistoryQuery>): Promise<Page<Round>> {
    return this.connection.get('/v1/rounds', query);
  }

  round(id: string): Promise<Round> {
    return this.connection.get(path`/v1/rounds/${id}`);
  }

  async roundEvents(id: string): Promise<(RoundEvent | TableEvent)[]> {
    return (await this.connection.get<Page<RoundEvent | TableEvent>>(path`/v1/rounds/${id}/events`)).items;
  }

  seedPair(serverSeedHash: string): Promise<SeedPair> {
    return this.connection.get(path`/v1/seeds/${serverSeedHash}`);
  }

  retireSeeds(before?: string): Promise<Retirement> {
    return this.connection.post('/v1/seeds/retirements', { before });
  }

  limits(playerId: string): Promise<PlayerLimits> {
    return this.connection.get(path`/v1/players/${playerId}/limits`);
  }

  setLimit(playerId: string, limit: OperatorLimitRequest, options?: Keyed): Promise<ChangeRecord> {
    return this.connection.postOnce(path`/v1/players/${playerId}/limits`, limit, options);
  }

  exclude(playerId: string, exclusion: OperatorExclusionRequest, options?: Keyed): Promise<ChangeRecord> {
    return this.connection.postOnce(path`/v1/players/${playerId}/exclusions`, exclusion, options);
  }

  revokeTokens(playerId: string, attribution: Attribution = {}, options?: Keyed): Promise<ChangeRecord> {
    return this.connection.postOnce(path`/v1/players/${playerId}/revocations`, attribution, options);
  }

  setSuspension(suspension: SuspensionRequest, options?: Keyed): Promise<ChangeRecord> {
    return this.connection.postOnce('/v1/suspensions', suspension, options);
  }

  setGameLimits(
    game: string,
    limits: Partial<GameLimitsRequest> & { currency: string },
    options?: Keyed,
  ): Promise<ChangeRecord> {
    return this.connection.postOnce(path`/v1/games/${game}/limits`, limits, options);
  }

  setRates(rates: RatesRequest, options?: Keyed): Promise<RatesRecord> {
    return this.connection.postOnce('/v1/rates', rates, options);
  }

  /** The answer has the brand's three keys, which no read gives. */
  createBrand(brand: NewBrandRequest, options?: Keyed): Promise<Brand> {
    return this.connection.postOnce('/v1/brands', brand, options);
  }

  changeBrand(id: string, change: BrandRequest, options?: Keyed): Promise<Brand> {
    return this.connection.postOnce(path`/v1/brands/${id}`, change, options);
  }

  /** `shard` is the next number, and its services must be running. */
  addShard(shard: Partial<ShardRequest> & { shard: number }, options?: Keyed): Promise<ShardWeight> {
    return this.connection.postOnce('/v1/shards', shard, options);
  }

  setShardWeight(shard: number, weight: WeightRequest, options?: Keyed): Promise<ShardWeight> {
    return this.connection.postOnce(path`/v1/shards/${String(shard)}`, weight, options);
  }

  retryParked(digest: string): Promise<ParkedRetry> {
    return this.connection.post(path`/v1/parked/${digest}/retries`, {});
  }

  setPace(pace: PaceRequest, options?: Keyed): Promise<ChangeRecord> {
    return this.connection.postOnce('/v1/pace', pace, options);
  }
}
