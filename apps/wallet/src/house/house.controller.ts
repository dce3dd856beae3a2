import { type QueryInput, type QueryOutputs, Refusal } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { CATCHING_UP } from '../ledger/refusals.js';
import { HouseCopier } from './house-copier.service.js';
import { HouseRepository } from './house.repository.js';

@Controller()
export class HouseController {
  constructor(
    private readonly repository: HouseRepository,
    private readonly copier: HouseCopier,
  ) {}

  @Answers('house')
  house({ known }: QueryInput<'house'>): Promise<QueryOutputs['house']> {
    return this.repository.view(known);
  }

  @Answers('houseChanges')
  changes({ after }: QueryInput<'houseChanges'>): Promise<QueryOutputs['houseChanges']> {
    return this.repository.changesAfter(after);
  }

  @Answers('copyHouse')
  async copy({ count }: QueryInput<'copyHouse'>): Promise<true> {
    if (await this.copier.reach(count)) return true;
    throw new Refusal(CATCHING_UP);
  }
}
