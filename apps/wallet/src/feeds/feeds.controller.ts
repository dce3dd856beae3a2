import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { FeedsRepository } from './feeds.repository.js';
import { SearchRepository } from './search.repository.js';

@Controller()
export class FeedsController {
  constructor(
    private readonly feeds: FeedsRepository,
    private readonly finder: SearchRepository,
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

  @Answers('changes')
  changes(query: QueryInput<'changes'>): Promise<QueryOutputs['changes']> {
    return this.feeds.changes(query);
  }

  @Answers('transactions')
  transactions(query: QueryInput<'transactions'>): Promise<QueryOutputs['transactions']> {
    return this.feeds.transactions(query);
  }

  @Answers('cursorOf')
  cursorOf({ id }: QueryInput<'cursorOf'>): Promise<QueryOutputs['cursorOf']> {
    return this.feeds.cursorOf(id);
  }

  @Answers('search')
  search(query: QueryInput<'search'>): Promise<QueryOutputs['search']> {
    return this.finder.search(query);
  }
}
