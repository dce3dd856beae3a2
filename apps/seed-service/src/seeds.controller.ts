import type { QueryInput, QueryOutputs, SeedMessage } from '@croupier/contracts';
import { Answers, HandlesInbox, type Outgoing } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { ChainsService } from './chains/chains.service.js';
import { handle } from './handle.js';
import { showPair } from './pair.js';
import { RetirementRepository } from './retirement.repository.js';
import type { SeedBook } from './seed-book.js';
import { SeedsRepository } from './seeds.repository.js';
import { Vault } from './vault.js';

@Controller()
export class SeedsController {
  constructor(
    private readonly repository: SeedsRepository,
    private readonly retirement: RetirementRepository,
    private readonly vault: Vault,
    private readonly chains: ChainsService,
  ) {}

  @HandlesInbox()
  async inbox(messages: SeedMessage[]): Promise<Outgoing[]> {
    for (const message of messages) {
      if (message.type === 'close-period.v1') await this.retirement.closePeriod(message.before);
    }
    const links = await this.chains.answer(messages.filter((message) => message.type === 'draw-link.v1'));
    const ofPairs = messages.filter((message) => message.type !== 'draw-link.v1');
    if (ofPairs.length === 0) return links;
    const decide = (book: SeedBook) => ofPairs.flatMap((message) => handle(book, message, this.vault));
    return [...links, ...(await this.repository.change(ofPairs, decide))];
  }

  @Answers('chains')
  listChains(query: QueryInput<'chains'>): Promise<QueryOutputs['chains']> {
    return this.chains.list(query);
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
