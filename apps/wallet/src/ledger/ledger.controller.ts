import type { QueryInput, QueryOutputs, WalletMessage } from '@croupier/contracts';
import { Answers, HandlesInbox, type Outgoing } from '@croupier/messaging';
import { clock } from '@croupier/time';
import { Controller } from '@nestjs/common';
import { HouseCopier } from '../house/house-copier.service.js';
import { AccountsRepository } from './accounts.repository.js';
import { CurrenciesService } from './currencies.service.js';
import { handle } from './handle.js';
import { LedgerRepository } from './ledger.repository.js';

@Controller()
export class LedgerController {
  constructor(
    private readonly offered: CurrenciesService,
    private readonly ledger: LedgerRepository,
    private readonly accounts: AccountsRepository,
    private readonly copier: HouseCopier,
  ) {}

  @HandlesInbox()
  async inbox(messages: WalletMessage[]): Promise<Outgoing[]> {
    await this.copier.beforeBatch();
    return this.ledger.change(messages, (wallets) =>
      messages.flatMap((message) => handle(wallets, message, this.offered.currencies)),
    );
  }

  @Answers('balances')
  balances({ playerId }: QueryInput<'balances'>): Promise<QueryOutputs['balances']> {
    return this.accounts.balances(playerId);
  }

  @Answers('time')
  time(): QueryOutputs['time'] {
    return clock.nowMs();
  }
}
