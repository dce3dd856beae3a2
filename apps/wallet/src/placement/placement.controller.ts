import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { PlacementService } from './placement.service.js';

@Controller()
export class PlacementController {
  constructor(private readonly placements: PlacementService) {}

  @Answers('placement')
  placement({ playerId }: QueryInput<'placement'>): Promise<QueryOutputs['placement']> {
    return this.placements.find(playerId);
  }

  @Answers('place')
  place(query: QueryInput<'place'>): Promise<QueryOutputs['place']> {
    return this.placements.place(query);
  }

  @Answers('claim')
  async claim({ playerId }: QueryInput<'claim'>): Promise<true> {
    await this.placements.keep(playerId);
    return true;
  }

  @Answers('players')
  players(): Promise<QueryOutputs['players']> {
    return this.placements.count();
  }
}
