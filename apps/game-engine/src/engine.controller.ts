import {
  CASH_OUT,
  type EngineMessage,
  FIRST_SHARD,
  type Move,
  type QueryInput,
  type QueryOutputs,
  type TableMessage,
  tableOf,
} from '@croupier/contracts';
import { Answers, HandlesInbox, type Outgoing } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { Controller } from '@nestjs/common';
import { passOn } from './moves/pass-on.js';
import { type RoundMessage, RoundsService } from './rounds/rounds.service.js';
import { StreamsRepository } from './streams/streams.repository.js';
import { TableReadsService } from './tables/table-reads.service.js';
import { TablesService } from './tables/tables.service.js';

/** A caller names a round by its id alone, and need not know whether it is a bet at a table. */
@Controller()
export class EngineController {
  readonly #shard: number;

  constructor(
    settings: Settings,
    private readonly rounds: RoundsService,
    private readonly tables: TablesService,
    private readonly tableReads: TableReadsService,
    private readonly streams: StreamsRepository,
  ) {
    this.#shard = settings.get('CROUPIER_SHARD');
  }

  @HandlesInbox()
  async inbox(messages: EngineMessage[]): Promise<Outgoing[]> {
    const [toTables, toRounds, toAnswer]: [(TableMessage | Move)[], RoundMessage[], Move[]] = [[], [], []];
    const hasTables = this.#shard === FIRST_SHARD;
    for (const message of messages) {
      if ('table' in message && !hasTables)
        throw new Error(`the tables are on shard 1, and this is shard ${this.#shard}`);
      // The upgrade that left this in the inbox was an outage, which has ended its bet.
      if (message.type === 'cash-out.v1')
        toAnswer.push({ ...message, type: 'take-action.v1', step: 0, action: CASH_OUT });
      else if ('table' in message || (hasTables && message.type === 'take-action.v1' && tableOf(message)))
        toTables.push(message);
      else toRounds.push(message);
    }
    const tables = await this.tables.handle(toTables);
    const rounds = await this.rounds.handle([...tables.unanswered, ...toRounds]);
    const refusals = await this.tableReads.answer([...toAnswer, ...rounds.unanswered], (move) =>
      passOn(move, this.#shard),
    );
    return [...tables.outgoing, ...rounds.outgoing, ...refusals];
  }

  @Answers('plays')
  async plays({ roundIds }: QueryInput<'plays'>): Promise<QueryOutputs['plays']> {
    const plays = await this.rounds.plays(roundIds);
    return { ...plays, ...(await this.tableReads.plays(roundIds.filter((roundId) => !plays[roundId]))) };
  }

  @Answers('stream')
  async stream({ roundId }: QueryInput<'stream'>): Promise<QueryOutputs['stream']> {
    return (await this.streams.rounds([roundId])).get(roundId)?.events ?? this.tableReads.events(roundId);
  }

  @Answers('tableRounds')
  tableRounds(query: QueryInput<'tableRounds'>): Promise<QueryOutputs['tableRounds']> {
    return this.tableReads.rounds(query);
  }

  @Answers('tableNews')
  tableNews(query: QueryInput<'tableNews'>): Promise<QueryOutputs['tableNews']> {
    return this.tableReads.news(query);
  }

  @Answers('tableBets')
  tableBets(query: QueryInput<'tableBets'>): Promise<QueryOutputs['tableBets']> {
    return this.tableReads.largestBets(query);
  }
}
