import type {
  BrandLook,
  Chain,
  ConsistencyProof,
  DemoSession,
  GameListing,
  InclusionProof,
  LaunchedSession,
  OnchainDeployment,
  Page,
  Receipt,
  TableGame,
  TableSnapshot,
} from '@croupier/contracts';
import {
  CheckpointKeeper,
  type LogChange,
  type SignedCheckpoint,
  UnsignedCheckpointError,
} from './checkpoint-keeper.js';
import { Connection, type ConnectionOptions, type Credential, path, type Query } from './connection.js';
import type { Paging } from './pages.js';
import { followTable, type TableNews, watchTable } from './table-feed.js';

/** The calls that anyone may make. */
export class PublicClient {
  protected readonly connection: Connection;
  readonly #checkpoints: CheckpointKeeper;

  constructor(options: ConnectionOptions, credential?: Credential, standing?: Query) {
    this.connection = new Connection(options, credential, standing);
    this.#checkpoints = new CheckpointKeeper(this.connection, options);
  }

  /** Those of the brand that the client's key or token is for. Without either, name the brand, or get the default one's. */
  async games(query?: { brand?: string }): Promise<GameListing[]> {
    return (await this.connection.get<Page<GameListing>>('/v1/games', query)).items;
  }

  brandLook(brand: string): Promise<BrandLook> {
    return this.connection.get(path`/v1/brands/${brand}/look`);
  }

  /** `code` is the fragment of a launch's URL, or of a round's link. A launch's works once. */
  redeem(code: string): Promise<LaunchedSession> {
    return this.connection.post('/v1/launches/redemptions', { code });
  }

  /** Only a server started with `--demo` has guests. The same secret always gives the same one. */
  demoSession(secret: string): Promise<DemoSession> {
    return this.connection.post('/v1/demo/sessions', { secret });
  }

  /** The table's latest round. */
  table(game: TableGame): Promise<TableSnapshot> {
    return this.connection.get(path`/v1/tables/${game}`);
  }

  /** Each state of the table's rounds as it comes. It reconnects and resumes by itself, until the signal aborts. */
  followTable(game: TableGame, { signal }: { signal?: AbortSignal } = {}): AsyncGenerator<TableSnapshot, void> {
    return followTable(this.connection, game, signal);
  }

  /** As `followTable`, with a heartbeat and the largest bets. It gives up a connection after three seconds of silence. */
  watchTable(game: TableGame, { signal }: { signal?: AbortSignal } = {}): AsyncGenerator<TableNews, void> {
    return watchTable(this.connection, game, signal);
  }

  /** Newest first. */
  tableRounds(game: TableGame, paging?: Paging): Promise<Page<TableSnapshot>> {
    return this.connection.get(path`/v1/tables/${game}/rounds`, paging);
  }

  tableRound(game: TableGame, number: number): Promise<TableSnapshot> {
    return this.connection.get(path`/v1/tables/${game}/rounds/${String(number)}`);
  }

  chains(game: TableGame, paging?: Paging): Promise<Page<Chain>> {
    return this.connection.get(path`/v1/tables/${game}/chains`, paging);
  }

  /** The contracts that the operator offers for play through a wallet. */
  async onchainDeployments(): Promise<OnchainDeployment[]> {
    return (await this.connection.get<Page<OnchainDeployment>>('/v1/onchain/deployments')).items;
  }

  /** Throws a `ForkError` if it does not agree with the last checkpoint that this client kept. */
  async checkpoint(): Promise<string> {
    const fetchAndMeet = async () => {
      const [note, key] = await Promise.all([this.connection.text('/v1/audit/checkpoint'), this.logKey()]);
      await this.meet({ note, key });
      return note;
    };
    // The key may have been rotated between the two answers.
    return fetchAndMeet().catch((error: unknown) => {
      if (error instanceof UnsignedCheckpointError) return fetchAndMeet();
      throw error;
    });
  }

  /** Each new key or origin that this client has met, oldest first. */
  logChanges(): Promise<LogChange[]> {
    return this.#checkpoints.changes();
  }

  async logKey(): Promise<string> {
    return (await this.connection.text('/v1/audit/key')).trim();
  }

  inclusionProof(query: { index: number; size: number }): Promise<InclusionProof> {
    return this.connection.get('/v1/audit/proofs/inclusion', query);
  }

  consistencyProof(query: { from: number; to: number }): Promise<ConsistencyProof> {
    return this.connection.get('/v1/audit/proofs/consistency', query);
  }

  protected async receiptOf(roundId: string): Promise<Receipt> {
    const receipt = await this.connection.get<Receipt>(path`/v1/rounds/${roundId}/receipt`);
    await this.meet(receipt.checkpoint);
    return receipt;
  }

  /** Holds a checkpoint against the last that was kept, and keeps it. Every one that the server gives should pass here. */
  protected meet(checkpoint: SignedCheckpoint): Promise<void> {
    return this.#checkpoints.meet(checkpoint);
  }
}
