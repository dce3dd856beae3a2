import type { QueryInput, QueryOutputs, SeedMessage } from '@croupier/contracts';
import { Answers, HandlesInbox, type Outgoing } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { handle } from './handle.js';
import { showPair } from './pair.js';
import { RetirementRepository } from './retirement.repository.js';
import { SeedsRepository } from './seeds.repository.js';
import { Vault } from './vault.js';

@Controller()
export class SeedsController {
  constructor(
    private readonly repository: SeedsRepository,
    private readonly retirement: RetirementRepository,
    private readonly vault: Vault,
  ) {}

  @HandlesInbox()
  async inbox(messages: SeedMessage[]): Promise<Outgoing[]> {
    for (const message of messages)
      if (message.type === 'close-period.v1') await this.retirement.closePeriod(message.before);
    return this.repository.change(messages, (book) => messages.flatMap((message) => handle(book, message, this.vault)));
  }

  @Answers('retirement')
  status(): Promise<QueryOutputs['retirement']> {
    return this.retirement.status();
  }

  @Answers('pair')
  async pair({ serverSeedHash }: QueryInput<'pair'>): Promise<QueryOutputs['pair']> {
    const pair = await this.repository.pair(serverSeedHash);
    return pair ? { playerId: pair.playerId, pair: showPair(pair) } : null;
  }
}
