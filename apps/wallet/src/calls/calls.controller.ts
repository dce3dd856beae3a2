import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { CallsRepository } from './calls.repository.js';

@Controller()
export class CallsController {
  constructor(private readonly repository: CallsRepository) {}

  @Answers('walletCalls')
  failing(query: QueryInput<'walletCalls'>): Promise<QueryOutputs['walletCalls']> {
    return this.repository.failing(query);
  }

  @Answers('walletHealth')
  health({ brand }: QueryInput<'walletHealth'>): Promise<QueryOutputs['walletHealth']> {
    return this.repository.health(brand);
  }

  @Answers('retryCall')
  retry(query: QueryInput<'retryCall'>): Promise<QueryOutputs['retryCall']> {
    return this.repository.makeDue(query);
  }
}
