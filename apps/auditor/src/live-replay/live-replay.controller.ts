import { addGame, returnsOf } from '@croupier/audit';
import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { completeAtOf, LogRepository } from '../log/log.repository.js';
import { LiveReplayRepository } from './live-replay.repository.js';

@Controller()
export class LiveReplayController {
  constructor(
    private readonly log: LogRepository,
    private readonly repository: LiveReplayRepository,
  ) {}

  @Answers('summary')
  async summary({ others = [] }: QueryInput<'summary'>): Promise<QueryOutputs['summary']> {
    const { totals, findings: findingCount } = await this.repository.progress();
    for (const game of others) addGame(totals, game);
    const head = await this.log.head();
    const { events, rounds, verified, houseSeeded, unattributed, signed, awaitingReveal, inPlay, voids } = totals;
    const counts = { events, rounds, verified, houseSeeded, unattributed, signed, awaitingReveal, inPlay, voids };
    return {
      logSize: head.size,
      completeAt: completeAtOf(head),
      ...counts,
      findingCount,
      games: totals.games,
      returns: returnsOf(totals),
    };
  }
}
