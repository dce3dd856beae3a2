import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { ControlsRepository } from './controls.repository.js';

@Controller()
export class ControlsController {
  constructor(private readonly repository: ControlsRepository) {}

  @Answers('limits')
  limits({ playerId }: QueryInput<'limits'>): Promise<QueryOutputs['limits']> {
    return this.repository.limits(playerId);
  }

  @Answers('lastRevocation')
  lastRevocation({ playerId }: QueryInput<'lastRevocation'>): Promise<QueryOutputs['lastRevocation']> {
    return this.repository.lastRevocation(playerId);
  }

  @Answers('revocations')
  revocations(query: QueryInput<'revocations'>): Promise<QueryOutputs['revocations']> {
    return this.repository.revocations(query);
  }
}
