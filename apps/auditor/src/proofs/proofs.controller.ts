import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { consistencyRanges, inclusionRanges } from '@croupier/fairness';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { ProofsService } from './proofs.service.js';

@Controller()
export class ProofsController {
  constructor(private readonly proofs: ProofsService) {}

  @Answers('inclusion')
  inclusion({ index, size }: QueryInput<'inclusion'>): Promise<QueryOutputs['inclusion']> {
    return this.proofs.proof(inclusionRanges(index, size), size);
  }

  @Answers('consistency')
  consistency({ from, to }: QueryInput<'consistency'>): Promise<QueryOutputs['consistency']> {
    return this.proofs.proof(consistencyRanges(from, to), to);
  }

  @Answers('receipt')
  receipt(query: QueryInput<'receipt'>): Promise<QueryOutputs['receipt']> {
    return this.proofs.receipt(query);
  }
}
