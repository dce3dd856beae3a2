import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { FeedsRepository } from './feeds.repository.js';
import { ReportsRepository } from './reports.repository.js';

@Controller()
export class FinanceController {
  constructor(
    private readonly feeds: FeedsRepository,
    private readonly reports: ReportsRepository,
  ) {}

  @Answers('settlements')
  settlements(query: QueryInput<'settlements'>): Promise<QueryOutputs['settlements']> {
    return this.feeds.settlements(query);
  }

  @Answers('ledger')
  ledger(query: QueryInput<'ledger'>): Promise<QueryOutputs['ledger']> {
    return this.feeds.ledger(query);
  }

  @Answers('transfers')
  transfers(query: QueryInput<'transfers'>): Promise<QueryOutputs['transfers']> {
    return this.feeds.transfers(query);
  }

  @Answers('activity')
  activity(query: QueryInput<'activity'>): Promise<QueryOutputs['activity']> {
    return this.reports.activity(query);
  }

  @Answers('trialBalance')
  trialBalance(query: QueryInput<'trialBalance'>): Promise<QueryOutputs['trialBalance']> {
    return this.reports.trialBalance(query);
  }
}
