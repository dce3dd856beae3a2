import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { PairEntity } from './pair.entity.js';
import { showPair } from './pair.js';

@Controller()
export class PairsController {
  constructor(@InjectRepository(PairEntity) private readonly pairs: Repository<PairEntity>) {}

  @Answers('pair')
  async pair({ serverSeedHash }: QueryInput<'pair'>): Promise<QueryOutputs['pair']> {
    const pair = await this.pairs.findOneBy({ serverSeedHash });
    return pair && { playerId: pair.playerId, pair: showPair(pair) };
  }

  @Answers('hasSeeds')
  hasSeeds({ playerId }: QueryInput<'hasSeeds'>): Promise<QueryOutputs['hasSeeds']> {
    return this.pairs.existsBy({ playerId });
  }
}
