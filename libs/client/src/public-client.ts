import type { ConsistencyProof, DemoSession, GameListing, InclusionProof, Page } from '@croupier/contracts';
import { Connection, type ConnectionOptions, type Credential } from './connection.js';

/** The calls that anyone may make. */
export class PublicClient {
  protected readonly connection: Connection;

  constructor(options: ConnectionOptions, credential?: Credential) {
    this.connection = new Connection(options, credential);
  }

  async games(): Promise<GameListing[]> {
    return (await this.connection.get<Page<GameListing>>('/v1/games')).items;
  }

  /** Only a server started with `--demo` has guests. The same secret always gives the same one. */
  demoSession(secret: string): Promise<DemoSession> {
    return this.connection.post('/v1/demo/sessions', { secret });
  }

  checkpoint(): Promise<string> {
    return this.connection.text('/v1/audit/checkpoint');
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
}
