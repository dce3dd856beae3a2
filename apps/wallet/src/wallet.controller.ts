import type { QueryInput, QueryOutputs, WalletMessage } from '@croupier/contracts';
import { Answers, HandlesInbox, type Outgoing } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { CurrencyRegister } from './currency.register.js';
import { handle } from './handle.js';
import { HistoryRepository } from './history.repository.js';
import { WalletRepository } from './wallet.repository.js';

@Controller()
export class WalletController {
  constructor(
    private readonly register: CurrencyRegister,
    private readonly repository: WalletRepository,
    private readonly history: HistoryRepository,
  ) {}

  @HandlesInbox()
  inbox(messages: WalletMessage[]): Promise<Outgoing[]> {
    return this.repository.change(messages, (wallets) =>
      messages.flatMap((message) => handle(wallets, message, this.register.currencies)),
    );
  }

  @Answers('balances')
  balances({ playerId }: QueryInput<'balances'>): Promise<QueryOutputs['balances']> {
    return this.history.balances(playerId);
  }

  @Answers('stake')
  stake({ roundId }: QueryInput<'stake'>): Promise<QueryOutputs['stake']> {
    return this.history.stake(roundId);
  }

  @Answers('stakes')
  stakes(query: QueryInput<'stakes'>): Promise<QueryOutputs['stakes']> {
    return this.history.stakes(query);
  }

  @Answers('settlements')
  settlements(query: QueryInput<'settlements'>): Promise<QueryOutputs['settlements']> {
    return this.history.settlements(query);
  }
}
