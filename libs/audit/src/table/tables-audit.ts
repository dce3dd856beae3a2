import {
  type ChainEvent,
  CHAINS_STREAM,
  isChainEvent,
  isSeatEvent,
  isTableEvent,
  type LogEvent,
  type TableEnded,
  type TableEvent,
  TableGame,
  type TableOpened,
  tableSubject,
} from '@croupier/contracts';
import { commitmentOf } from '@croupier/fairness';
import { sharedGameOf } from '@croupier/games';
import { MAX_SEATS } from '@croupier/rounds';
import { testOutage } from '../bias/outages.js';
import type { Finding, Seen } from '../findings.js';
import type { Results } from '../results.js';
import { orderFault } from '../stream-order.js';
import { BetsAudit } from './bets.js';
import { followChains, playLink } from './chains.js';
import { countEnding } from './outages.js';
import { replayTable } from './replay-table.js';
import type { TableHistory, TablesState } from './state.js';

/** They bound what a log can make its reader hold. A refusal changes nothing at the table, so later ones are not replayed. */
const MAX_KEPT_WITH_REFUSALS = MAX_SEATS;
/** The climb to the highest point takes 370 s. */
const MAX_MARKS = 370;
const MAX_KEPT = MAX_KEPT_WITH_REFUSALS + 2 * MAX_SEATS + MAX_MARKS + 4;

const streamBroken = (message: string): Finding => ({ code: 'stream_broken', message });

/** A stake or a settlement of a bet at a table. */
export function isSharedStake({ type, data }: LogEvent): boolean {
  const isOfBet = type === 'croupier.bet.accepted.v1' || type === 'croupier.round.settled.v1';
  return isOfBet && sharedGameOf(data) !== undefined;
}

/** Checks the chains, the tables, and the wallet's events about their bets. Each shard's must come in its log's order. */
export class TablesAudit {
  readonly bets: BetsAudit;

  constructor(
    private readonly state: TablesState,
    private readonly results: Results,
    seesOneShard = false,
  ) {
    this.bets = new BetsAudit(state, results, seesOneShard);
  }

  add({ event, at }: Seen<LogEvent>, shard: number): void {
    const report = (faults: Iterable<Finding>) => {
      for (const fault of faults) this.bets.report({ at, ...fault });
    };
    if (isChainEvent(event)) return report(this.#followChains(event));
    if (isTableEvent(event)) return report(this.#followTable({ event, at }));
    if (!isSharedStake(event)) return;
    if (event.type === 'croupier.bet.accepted.v1') this.bets.accept({ event, at }, shard);
    if (event.type === 'croupier.round.settled.v1') this.bets.follow({ event, at });
  }

  *#followChains(event: ChainEvent): Generator<Finding, void, void> {
    const { state } = this;
    const { subject, streamversion, time } = event;
    const joinsLate = state.partial ? { streamversion: streamversion - 1, time } : undefined;
    const message =
      subject === CHAINS_STREAM
        ? orderFault(state.chainsHead ?? joinsLate, event)
        : "the event is not in the chains' stream";
    if (message !== undefined) yield streamBroken(message);
    if (streamversion > (state.chainsHead?.streamversion ?? 0)) state.chainsHead = { streamversion, time };
    yield* followChains(state, event);
  }

  *#followTable({ event, at }: Seen<TableEvent>): Generator<Finding, void, void> {
    const { tables, partial } = this.state;
    const { subject, streamversion, time } = event;
    const game = TableGame.safeParse(subject.split('/')[0]).data;
    if (!game) return yield streamBroken('the event is of no table');
    const before = tables[game];
    const table: TableHistory = before?.subject === subject ? before : { subject, head: { streamversion: 0, time } };
    const joinsLate = partial && !before && streamversion > 1;
    if (joinsLate) table.joinedLate = true;
    const message = orderFault(joinsLate ? { streamversion: streamversion - 1, time } : table.head, event);
    if (message !== undefined) yield streamBroken(message);
    [tables[game], table.head] = [table, { streamversion, time }];
    if (before?.events && before !== table) {
      yield { code: 'round_incomplete', message: `${before.subject} never ended, so its hash was withheld` };
    }

    if (event.type === 'croupier.table.opened.v1') yield* this.#open(table, event);
    if (isSeatEvent(event)) this.bets.follow({ event, at }, table.joinedLate);
    const isRefusal = event.type === 'croupier.seat.refused.v1';
    if (table.events && table.events.length < (isRefusal ? MAX_KEPT_WITH_REFUSALS : MAX_KEPT))
      table.events.push({ event, at });
    else if (!isRefusal && !table.joinedLate) yield streamBroken(`${event.type} is of a round that is not in play`);
    const isOutside = !table.events && !table.joinedLate;
    if (isRefusal && (event.data.game !== game || (isOutside && event.data.reason !== 'late'))) {
      yield {
        code: 'rules_broken',
        roundId: event.data.roundId,
        message: `${subject} had no such cause to refuse the bet`,
      };
    }
    if (event.type === 'croupier.table.ended.v1') yield* this.#end(table, event);
  }

  *#open(table: TableHistory, { subject, data }: TableOpened): Generator<Finding, void, void> {
    if (subject !== tableSubject(data.game, data.number)) yield streamBroken("the round is in another's stream");
    table.events ??= [];
    const faults = [...playLink(this.state, data)];
    if (faults.length > 0) table.faulty = true;
    yield* faults;
  }

  *#end(table: TableHistory, ended: TableEnded): Generator<Finding, void, void> {
    const { hash } = ended.data;
    const { events = [] } = table;
    const opened = events[0]?.event;
    table.events = undefined;
    if (opened?.type !== 'croupier.table.opened.v1') return;
    countEnding(this.state, opened.data, ended);
    const chain = this.state.chains.find((known) => known.chain === opened.data.chain);
    const isLink = commitmentOf(hash) === opened.data.commitment;
    if (!isLink)
      yield { code: 'chain_broken', message: `the hash of ${table.subject} does not lead to the link before it` };
    if (chain) chain.head = hash;
    const fault = replayTable(table.subject, events, hash);
    if (fault) yield fault;
    else yield* testOutage(this.state, this.results.totals.bias, events);
    const seated = events.flatMap(({ event }) => (event.type === 'croupier.seat.taken.v1' ? event.data.roundId : []));
    this.bets.replayed(seated, isLink && !fault && !table.faulty && !chain?.badSalt);
  }
}
