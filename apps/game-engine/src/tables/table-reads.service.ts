import {
  MAX_BETS_SHOWN,
  type Move,
  type Page,
  type QueryInput,
  type QueryOutputs,
  type SeatedBet,
  type TableEvent,
  type TableSnapshot,
  tableSubject,
} from '@croupier/contracts';
import type { Outgoing } from '@croupier/messaging';
import { betIn, factOf, tableRoundOf } from '@croupier/rounds';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { StreamsRepository } from '../streams/streams.repository.js';
import { answerMove, playOf, seatNumberOf } from './answers.js';
import { EventsByBet } from './table-stream.js';
import { TableTime } from './table-time.js';
import { TableRow } from './table.entity.js';

/** All of it comes from committed events, and none from the sealed hash. */
@Injectable()
export class TableReadsService {
  constructor(
    @InjectRepository(TableRow) private readonly tables: Repository<TableRow>,
    private readonly streams: StreamsRepository,
    private readonly time: TableTime,
  ) {}

  async rounds(query: QueryInput<'tableRounds'>): Promise<Page<TableSnapshot>> {
    return this.#rounds(await this.tables.findOneByOrFail({ game: query.game }), query);
  }

  /** The row is read before the events, so a round that comes as running had not bust at its beat. */
  async news(query: QueryInput<'tableNews'>): Promise<QueryOutputs['tableNews']> {
    const row = await this.tables.findOneByOrFail({ game: query.game });
    // The clock does not tick between rounds.
    const at = row.phase === 'ended' ? this.time.now(row) : row.playedTo;
    return { rounds: (await this.#rounds(row, query)).items, beat: { number: row.number, at } };
  }

  async largestBets({ game, number }: QueryInput<'tableBets'>): Promise<SeatedBet[]> {
    const bets = await this.streams.largestBets(tableSubject(game, number), MAX_BETS_SHOWN);
    return bets.map(({ version, ...bet }) => ({ seat: seatNumberOf(version), ...bet }));
  }

  async #rounds(row: TableRow, query: QueryInput<'tableRounds'>): Promise<Page<TableSnapshot>> {
    const { game, from = 1, before = Infinity, limit } = query;
    const [now, newest] = [this.time.now(row), Math.min(row.number, before - 1)];
    const count = Math.max(0, Math.min(limit, newest - Math.max(1, from) + 1));
    const subjects = Array.from({ length: count }, (_, i) => tableSubject(game, newest - i));
    const events = count > 0 ? await this.streams.tableRounds(subjects) : [];
    const items: TableSnapshot[] = [];
    for (const subject of subjects) {
      const own = events.filter((event) => event.subject === subject);
      const round = tableRoundOf(own);
      if (!round) continue;
      const { bets, winners } = factOf(own, 'croupier.table.ended.v1')?.data ?? (await this.streams.countBets(subject));
      items.push({ ...round, bets, winners, now });
    }
    const oldest = newest - count + 1;
    return { items, next: count > 0 && oldest > Math.max(1, from) ? String(oldest) : null };
  }

  /** Of those that are bets at a table. */
  async plays(roundIds: readonly string[]): Promise<QueryOutputs['plays']> {
    const [read, plays]: [ReadBet, QueryOutputs['plays']] = [await this.#bets(roundIds), {}];
    for (const roundId of roundIds) {
      const [events, now] = read(roundId);
      const [bet, play] = [betIn(events), playOf(events, now)];
      if (bet && play) plays[roundId] = { playerId: bet.playerId, play };
    }
    return plays;
  }

  async events(roundId: string): Promise<TableEvent[]> {
    return new EventsByBet(await this.streams.tableBets([roundId])).of(roundId) ?? [];
  }

  /** For moves that can no longer take effect. Each is for a bet at a table, or else for no round of this shard. */
  async answer(moves: readonly Move[], ifUnknown: (move: Move) => Outgoing[]): Promise<Outgoing[]> {
    const read = await this.#bets(moves.map(({ roundId }) => roundId));
    return moves.flatMap((move) => {
      const [events, now] = read(move.roundId);
      return events.length > 0 ? answerMove(events, now, move) : ifUnknown(move);
    });
  }

  async #bets(roundIds: readonly string[]): Promise<ReadBet> {
    const stored = await this.streams.tableBets(roundIds);
    const [bets, rows] = [new EventsByBet(stored), stored.length > 0 ? await this.tables.find() : []];
    return (roundId) => {
      const events = bets.of(roundId) ?? [];
      const row = rows.find(({ game }) => game === betIn(events)?.game);
      return [events, row ? this.time.now(row) : ''];
    };
  }
}

/** A bet's events, and the time at its table. */
type ReadBet = (roundId: string) => [events: TableEvent[], now: string];
