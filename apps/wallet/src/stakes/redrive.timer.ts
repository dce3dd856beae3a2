import { forwardBet, Bus, resendOverdue, Timers } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { StakesRepository } from './stakes.repository.js';

/**
 * Announces again each stake that has sat in play too long. Wherever its round was lost on the way, it moves on; a
 * round that is simply open ignores it.
 */
@Injectable()
export class RedriveTimer implements OnApplicationBootstrap {
  constructor(
    private readonly settings: Settings,
    private readonly bus: Bus,
    private readonly timers: Timers,
    private readonly stakes: StakesRepository,
  ) {}

  onApplicationBootstrap(): void {
    const tooLongMs = this.settings.get('CROUPIER_REDRIVE_SECONDS') * 1000;
    const task = resendOverdue(tooLongMs, this.bus, async (page) => {
      const overdue = await this.stakes.overdue(page, tooLongMs);
      return overdue.map((accepted) => ({
        id: accepted.data.roundId,
        command: forwardBet(accepted, this.settings.get('CROUPIER_SHARD')),
      }));
    });
    this.timers.repeat('re-driving stakes', tooLongMs, task);
  }
}
