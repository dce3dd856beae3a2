/**
 * Merges the services' events into one order in which each comes after its cause, so that the log can be cut at any
 * checkpoint and replayed in one pass. It goes by what the events are, since clocks differ.
 */
import {
  type CloudEvent,
  FIRST_SHARD,
  Id,
  MAX_KEY_LENGTH,
  PlayerKey,
  SERVICES,
  type ServiceName,
  TABLES_KEY,
} from '@croupier/contracts';
import { compile } from 'zod';
import { uuidOf } from '../uuid-of.js';

export type Stage = 'staked' | 'drawn' | 'playing' | 'asking' | 'ended' | 'seated' | 'visiting' | 'linked';

export interface OpenRound {
  readonly playerId: string;
  readonly stage: Stage;
}

export interface OpenRoundChanges {
  readonly opened: [string, OpenRound][];
  readonly closed: string[];
}

/** An event, and where it stands in its service's table. */
export interface FeedEvent {
  readonly event: CloudEvent;
  readonly position: number;
}

export interface Sequenced extends FeedEvent {
  readonly service: ServiceName;
  readonly playerId: string;
  readonly roundId?: string;
}

/** The stage that an event needs, and the one that it leaves. */
type Move = readonly [from: Stage | 'any', to: Stage | 'settled'];

/** For each event that moves a round on. */
const MOVES = new Map(
  Object.entries<Move>({
    'croupier.bet.accepted.v1': ['any', 'staked'],
    'croupier.nonce.drawn.v1': ['staked', 'drawn'],
    'croupier.nonce.refused.v1': ['staked', 'ended'],
    'croupier.round.started.v1': ['drawn', 'playing'],
    'croupier.stake.requested.v1': ['playing', 'asking'],
    'croupier.stake.added.v1': ['asking', 'playing'],
    'croupier.stake.refused.v1': ['asking', 'playing'],
    'croupier.action.taken.v1': ['playing', 'playing'],
    'croupier.action.refused.v1': ['playing', 'playing'],
    'croupier.round.ended.v1': ['playing', 'ended'],
    'croupier.rounding.credited.v1': ['ended', 'ended'],
    'croupier.round.settled.v1': ['ended', 'settled'],
    'croupier.seat.taken.v1': ['staked', 'seated'],
    'croupier.seat.refused.v1': ['staked', 'ended'],
    'croupier.seat.ended.v1': ['seated', 'ended'],
    // A table's round is followed too, as far as its opening, which puts that after its chain and salt.
    'croupier.link.drawn.v1': ['any', 'linked'],
    'croupier.table.opened.v1': ['linked', 'settled'],
  }),
);

const CompiledId = compile(Id);

const holdsSeed = (round: OpenRound | undefined) =>
  round?.stage === 'drawn' || round?.stage === 'playing' || round?.stage === 'asking';

export class Sequencer {
  readonly #queues = new Map(SERVICES.map((service) => [service, [] as FeedEvent[]]));
  readonly #rounds = new Map<string, OpenRound>();
  /** By player: the rounds that have a nonce and no ending. */
  readonly #unended = new Map<string, number>();
  /** For each round that has moved since `takeChanges`: whether it was open then. */
  #moved = new Map<string, boolean>();

  constructor(
    open: Iterable<readonly [string, OpenRound]>,
    private readonly shard = FIRST_SHARD,
  ) {
    for (const [roundId, round] of open) this.#set(roundId, round);
    this.#moved.clear();
  }

  waiting(service: ServiceName): number {
    return this.#queues.get(service)?.length ?? 0;
  }

  feed(service: ServiceName, events: readonly FeedEvent[]): void {
    this.#queues.get(service)?.push(...events);
  }

  /**
   * The earliest event whose cause has been given out. With `force`, the earliest of any: an event that has no cause
   * must be logged all the same, for replay to find.
   */
  next({ force = false } = {}): Sequenced | undefined {
    let chosen: Sequenced | undefined;
    for (const [service, [fed]] of this.#queues) {
      if (!fed || (chosen && chosen.event.time <= fed.event.time)) continue;
      const candidate = this.#place(service, fed);
      if (force || this.#isDue(candidate)) chosen = candidate;
    }
    if (!chosen) return undefined;
    this.#queues.get(chosen.service)?.shift();
    const { roundId, playerId, event } = chosen;
    const [, stage] = this.#moveOf(event, roundId) ?? [];
    if (roundId !== undefined && stage !== undefined) {
      this.#set(roundId, stage === 'settled' ? undefined : { playerId, stage });
    }
    return chosen;
  }

  /** Goes past a line that was logged after the open rounds were stored. Call it before any `feed`. */
  recall(line: string): void {
    const event = JSON.parse(line) as CloudEvent;
    this.feed(event.source.replace('/croupier/', '') as ServiceName, [{ event, position: 0 }]);
    this.next({ force: true });
  }

  /** What must be stored for a later sequencer to go on from here. */
  takeChanges(): OpenRoundChanges {
    const moved = [...this.#moved];
    this.#moved = new Map();
    return {
      opened: moved.flatMap(([roundId]): [string, OpenRound][] => {
        const round = this.#rounds.get(roundId);
        return round ? [[roundId, round]] : [];
      }),
      closed: moved.flatMap(([roundId]) => (this.#rounds.has(roundId) ? [] : roundId)),
    };
  }

  /** Whoever can write to a service's table can put anything in an event, so nothing here trusts its shape. */
  #place(service: ServiceName, fed: FeedEvent): Sequenced {
    const { subject, type } = fed.event;
    const data = Object(fed.event.data) as Partial<Record<'roundId' | 'playerId' | 'game' | 'number', unknown>>;
    if (type === 'croupier.link.drawn.v1' || (service === 'game-engine' && subject.includes('/'))) {
      const ofTable = service === 'game-engine' ? subject : `${String(data.game)}/${String(data.number)}`;
      return { ...fed, service, roundId: Id.safeParse(data.roundId).data ?? uuidOf(ofTable), playerId: TABLES_KEY };
    }
    const roundId = CompiledId.safeParse(service === 'game-engine' ? subject : data.roundId).data;
    const playerId =
      service === 'game-engine' && type !== 'croupier.service.started.v1'
        ? (this.#rounds.get(subject)?.playerId ?? PlayerKey.safeParse(data.playerId).data)
        : subject.slice(0, MAX_KEY_LENGTH);
    // A brand's wallet may be paid long after the round that it is paid for, and a reader of the round has no need of it.
    const isOfRound = type !== 'croupier.funds.moved.v1' && type !== 'croupier.debit.reversed.v1';
    return {
      event: fed.event,
      position: fed.position,
      service,
      roundId: isOfRound ? roundId : undefined,
      playerId: playerId ?? '',
    };
  }

  #isDue({ event, roundId, playerId }: Sequenced): boolean {
    if (event.type === 'croupier.seed.revealed.v1') return !this.#unended.has(playerId);
    const [needed = 'any'] = this.#moveOf(event, roundId) ?? [];
    return needed === 'any' || roundId === undefined || this.#rounds.get(roundId)?.stage === needed;
  }

  /** A bet at a table from another shard has its stake and settlement in that shard's log, and its seat in the first's. */
  #moveOf({ type, data }: CloudEvent, roundId = ''): Move | undefined {
    const has = (field: string) => (Object(data) as Record<string, unknown>)[field] !== undefined;
    if (type === 'croupier.bet.accepted.v1' && this.shard !== FIRST_SHARD && has('shared')) return ['any', 'ended'];
    if (type === 'croupier.seat.taken.v1' && has('shard')) return ['any', 'visiting'];
    if (type === 'croupier.seat.refused.v1' && has('shard')) return undefined;
    const isVisitor = type === 'croupier.seat.ended.v1' && this.#rounds.get(roundId)?.stage === 'visiting';
    return isVisitor ? ['visiting', 'settled'] : MOVES.get(type);
  }

  #set(roundId: string, round: OpenRound | undefined): void {
    const before = this.#rounds.get(roundId);
    if (!this.#moved.has(roundId)) this.#moved.set(roundId, before !== undefined);
    if (before && holdsSeed(before)) this.#countUnended(before.playerId, -1);
    if (round && holdsSeed(round)) this.#countUnended(round.playerId, 1);
    if (round) this.#rounds.set(roundId, round);
    else this.#rounds.delete(roundId);
    // Most rounds begin and end between two calls of `takeChanges`, and are never stored.
    if (!round && !this.#moved.get(roundId)) this.#moved.delete(roundId);
  }

  #countUnended(playerId: string, change: number): void {
    const count = (this.#unended.get(playerId) ?? 0) + change;
    if (count > 0) this.#unended.set(playerId, count);
    else this.#unended.delete(playerId);
  }
}
