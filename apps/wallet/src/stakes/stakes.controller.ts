import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { HistoryRepository } from './history.repository.js';
import { StakesRepository } from './stakes.repository.js';

@Controller()
export class StakesController {
  constructor(
    private readonly repository: StakesRepository,
    private readonly history: HistoryRepository,
  ) {}

  @Answers('stake')
  stake({ roundId }: QueryInput<'stake'>): Promise<QueryOutputs['stake']> {
    return this.repository.stake(roundId);
  }

  @Answers('stakes')
  stakes(query: QueryInput<'stakes'>): Promise<QueryOutputs['stakes']> {
    return this.history.page(query);
  }
}
