import type { Evidence } from '@croupier/audit';
import type {
  ActiveSeeds,
  Balance,
  ChangeRecord,
  ExclusionRequest,
  FreeRounds,
  FreeRoundsQuery,
  GameAction,
  HistoryQuery,
  LimitRequest,
  MoveStatement,
  Page,
  PlayerLimits,
  Receipt,
  Round,
  RoundEvent,
  SeedPair,
  TransferReceipt,
  TableEvent,
} from '@croupier/contracts';
import { LRUCache } from 'lru-cache';
import { Bettor } from './bettor.js';
import { PairChecker } from './check-pair.js';
import { type ConnectionOptions, type Credential, type Keyed, path } from './connection.js';
import type { MoveOf, NewBet, RoundOf } from './games.js';
import { keptEvidence } from './kept-evidence.js';
import { KnownTerms } from './known-terms.js';
import { itemsOf, type Paging } from './pages.js';
import { PlayRecord, TABLES } from './play-record.js';
import { PublicClient } from './public-client.js';
import { type CheckedRotation, SeedKeeper, type SeedOptions } from './seed-keeper.js';
import { sendSigned } from './signed-calls.js';

export interface PlayerOptions extends ConnectionOptions, SeedOptions {
  readonly token: Credential;
}

const MAX_OPEN_ROUNDS = 100;

export class PlayerClient extends PublicClient {
  readonly #record: PlayRecord;
  readonly #seeds: SeedKeeper;
  readonly #bettor: Bettor;
  /** The commitment of each open round that was answered here, for a caller that names one only by its id. */
  readonly #pairs = new LRUCache<string, Pick<Round, 'serverSeedHash'>>({ max: MAX_OPEN_ROUNDS });

  constructor(options: PlayerOptions) {
    super(options, options.token);
    const { connection } = this;
    this.#record = new PlayRecord(connection.store);
    const checker = new PairChecker(connection, this.#record, (checkpoint) => this.meet(checkpoint));
    this.#seeds = new SeedKeeper(connection, this.#record, checker, options);
    this.#bettor = new Bettor(connection, this.#record, new KnownTerms(() => this.games()), this.#seeds);
  }

  /** The bet is signed, and is played on a client seed that this client chose. A table uses no seeds. */
  async bet<const Game extends string>(bet: NewBet<Game>, options?: Keyed): Promise<RoundOf<Game>> {
    const round = await this.#bettor.place(bet, options);
    if (round.payout === null) this.#pairs.set(round.id, { serverSeedHash: round.serverSeedHash });
    return round as RoundOf<Game>;
  }

  /** `action` is one of `round.actions`, or such a move without its step. */
  async act<Game extends string>(
    round: Pick<Round, 'id' | 'step'> & Partial<Pick<Round, 'serverSeedHash'>> & { game?: Game },
    action: MoveOf<NoInfer<Game>> & { step?: number },
  ): Promise<RoundOf<Game>> {
    const { id } = round;
    const route = path`/v1/rounds/${id}/actions`;
    const { step, ...move } = { step: round.step, ...(action as GameAction) };
    const { serverSeedHash } =
      round.serverSeedHash === undefined ? (this.#pairs.get(id) ?? (await this.round(id))) : round;
    const statement = { type: 'croupier.move.v1', roundId: id, step, action: move } as const;
    return sendSigned<MoveStatement>(this.#record, serverSeedHash ?? TABLES, statement, (signed) =>
      this.connection.post(route, { step, ...move, signed }),
    ) as Promise<RoundOf<Game>>;
  }

  /** For a bet at Crash, from 1.01 on. If the bust came first, it throws `round_ended`. */
  cashOut({ id }: Pick<Round, 'id'>): Promise<RoundOf<'crash'>> {
    return this.act<'crash'>({ id, step: 0, serverSeedHash: null }, { type: 'cashout' });
  }

  /** Reveals the active server seed, and checks it and all its rounds. The default client seed is random. */
  rotate(clientSeed?: string): Promise<CheckedRotation> {
    return this.#seeds.rotate(clientSeed);
  }

  seeds(): Promise<ActiveSeeds> {
    return this.connection.get('/v1/seeds');
  }

  /** Whether this client rotated to these seeds, or keeps them. `clientSeedBy` says only that someone had a token. */
  owns(seeds: Pick<ActiveSeeds, 'serverSeedHash' | 'clientSeed'>): boolean {
    return this.#seeds.owns(seeds);
  }

  seedPair(serverSeedHash: string): Promise<SeedPair> {
    return this.connection.get(path`/v1/seeds/${serverSeedHash}`);
  }

  async balances(): Promise<Balance[]> {
    return (await this.connection.get<Page<Balance>>('/v1/balances')).items;
  }

  /** Newest first. */
  async freeRounds(filter?: Pick<FreeRoundsQuery, 'status'>): Promise<FreeRounds[]> {
    const read = (paging: Paging) => this.connection.get<Page<FreeRounds>>('/v1/free-rounds', { ...filter, ...paging });
    const grants: FreeRounds[] = [];
    for await (const grant of itemsOf(read)) grants.push(grant);
    return grants;
  }

  /** More play money, for a guest of a server that was started with `--demo`. */
  demoRefill(currency: string, options?: Keyed): Promise<TransferReceipt> {
    return this.connection.postOnce('/v1/demo/refills', { currency }, options);
  }

  limits(): Promise<PlayerLimits> {
    return this.connection.get('/v1/limits');
  }

  setLimit(limit: LimitRequest, options?: Keyed): Promise<ChangeRecord> {
    return this.connection.postOnce('/v1/limits', limit, options);
  }

  excludeSelf(exclusion: ExclusionRequest, options?: Keyed): Promise<ChangeRecord> {
    return this.connection.postOnce('/v1/exclusions', exclusion, options);
  }

  rounds(query?: Partial<Omit<HistoryQuery, 'playerId'>>): Promise<Page<Round>> {
    return this.connection.get('/v1/rounds', query);
  }

  /** `Game` is the caller's word for it, and is not checked. */
  round<Game extends string = string>(id: string): Promise<RoundOf<Game>> {
    return this.connection.get(path`/v1/rounds/${id}`);
  }

  async roundEvents(id: string): Promise<(RoundEvent | TableEvent)[]> {
    return (await this.connection.get<Page<RoundEvent | TableEvent>>(path`/v1/rounds/${id}/events`)).items;
  }

  receipt(roundId: string): Promise<Receipt> {
    return this.receiptOf(roundId);
  }

  /** All that was sent and answered on a pair that has been checked, to save as JSON for `croupier verify`. */
  evidence(serverSeedHash: string): Promise<Evidence | undefined> {
    return keptEvidence(this.connection.store, serverSeedHash);
  }
}
