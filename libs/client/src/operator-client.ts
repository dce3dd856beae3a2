import type {
  Balance,
  HistoryQuery,
  Page,
  Retirement,
  Round,
  RoundEvent,
  SeedPair,
  Session,
  Settlement,
  TransferReceipt,
  TransferRequest,
} from '@croupier/contracts';
import { AuditorClient } from './auditor-client.js';
import { type Keyed, path } from './connection.js';
import type { Paging } from './pages.js';

export class OperatorClient extends AuditorClient {
  createSession(playerId: string): Promise<Session> {
    return this.connection.post('/v1/sessions', { playerId });
  }

  deposit(playerId: string, transfer: TransferRequest, options?: Keyed): Promise<TransferReceipt> {
    return this.connection.postOnce(path`/v1/players/${playerId}/deposits`, transfer, options);
  }

  withdraw(playerId: string, transfer: TransferRequest, options?: Keyed): Promise<TransferReceipt> {
    return this.connection.postOnce(path`/v1/players/${playerId}/withdrawals`, transfer, options);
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

  async roundEvents(id: string): Promise<RoundEvent[]> {
    return (await this.connection.get<Page<RoundEvent>>(path`/v1/rounds/${id}/events`)).items;
  }

  seedPair(serverSeedHash: string): Promise<SeedPair> {
    return this.connection.get(path`/v1/seeds/${serverSeedHash}`);
  }

  retireSeeds(before?: string): Promise<Retirement> {
    return this.connection.post('/v1/seeds/retirements', { before });
  }

  settlements(query?: Paging): Promise<Page<Settlement>> {
    return this.connection.get('/v1/settlements', query);
  }
}
