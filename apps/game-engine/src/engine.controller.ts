import type { EngineMessage, QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers, HandlesInbox, type Outgoing } from '@croupier/messaging';
import { log, messageOf, Settings } from '@croupier/platform';
import { playOf } from '@croupier/rounds';
import { Controller } from '@nestjs/common';
import { EntropySealer } from './entropy.sealer.js';
import { type EngineSettings, handle } from './handle.js';
import { RoundsRepository } from './rounds.repository.js';
import { loadRound } from './stream.js';

/** The answer is one Kafka message, and one slot's feature can be hundreds of kilobytes. */
const MAX_PLAYS_BYTES = 400_000;

@Controller()
export class EngineController {
  readonly #settings: EngineSettings;

  constructor(
    settings: Settings,
    private readonly sealer: EntropySealer,
    private readonly repository: RoundsRepository,
  ) {
    this.#settings = { sealer, idleSeconds: settings.get('CROUPIER_IDLE_SECONDS') };
  }

  @HandlesInbox()
  inbox(messages: EngineMessage[]): Promise<Outgoing[]> {
    return this.repository.change(messages, (batch) =>
      messages.flatMap((message) => handle(batch, message, this.#settings)),
    );
  }

  @Answers('plays')
  async plays({ roundIds }: QueryInput<'plays'>): Promise<QueryOutputs['plays']> {
    const plays: QueryOutputs['plays'] = {};
    let bytes = 0;
    for (const [roundId, stored] of await this.repository.rounds(roundIds)) {
      try {
        const { state } = loadRound(this.sealer, stored);
        if (state.phase !== 'started') continue;
        const found = { playerId: state.terms.playerId, play: playOf(state) };
        const size = JSON.stringify(found).length;
        const fits = bytes === 0 || bytes + size <= MAX_PLAYS_BYTES;
        plays[roundId] = fits ? found : null;
        if (fits) bytes += size;
      } catch (error) {
        // It shows as pending, and the rest of its page is still served.
        log.error({ roundId, cause: messageOf(error) }, 'a round cannot be loaded');
      }
    }
    return plays;
  }

  @Answers('stream')
  stream({ roundId }: QueryInput<'stream'>): Promise<QueryOutputs['stream']> {
    return this.repository.stream(roundId);
  }
}
