import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { DailySums } from './daily-sums.service.js';
import { ReportsRepository } from './reports.repository.js';

@Controller()
export class ReportsController {
  constructor(
    private readonly reports: ReportsRepository,
    private readonly summer: DailySums,
  ) {}

  @Answers('summed')
  async summed(): Promise<QueryOutputs['summed']> {
    return { upTo: await this.summer.catchUp(), extent: await this.reports.extent() };
  }

  @Answers('sums')
  sums(query: QueryInput<'sums'>): Promise<QueryOutputs['sums']> {
    return this.reports.sums(query);
  }

  @Answers('books')
  books(query: QueryInput<'books'>): Promise<QueryOutputs['books']> {
    return this.reports.books(query);
  }

  @Answers('playerKeys')
  playerKeys(query: QueryInput<'playerKeys'>): Promise<QueryOutputs['playerKeys']> {
    return this.reports.playerKeys(query);
  }

  @Answers('playerCounts')
  playerCounts(query: QueryInput<'playerCounts'>): Promise<QueryOutputs['playerCounts']> {
    return this.reports.playerCounts(query);
  }

  @Answers('wins')
  wins(query: QueryInput<'wins'>): Promise<QueryOutputs['wins']> {
    return this.reports.wins(query);
  }

  @Answers('rateHistory')
  rateHistory(query: QueryInput<'rateHistory'>): Promise<QueryOutputs['rateHistory']> {
    return this.reports.rateHistory(query);
  }
}
