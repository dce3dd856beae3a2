import { type MessageOf, type Move, TableGame, type TableMessage, tableOf, termsOf } from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { rulesOpenTo } from '@croupier/games';
import { type Outgoing, send } from '@croupier/messaging';
import { betIn, factOf } from '@croupier/rounds';
import { Settings } from '@croupier/settings';
import { counter, log } from '@croupier/telemetry';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { answerJoin, answerMove, played, turnAway } from './answers.js';
import type { TableBatch } from './table-batch.js';
import { TablesRepository } from './tables.repository.js';

/** A table keeps asking, so it can drop an answer that comes later than this. */
const LINK_REQUEST_LIFE_MS = 15_000;

const outages = counter('table_outages', 'Table rounds that the outage rule has ended', ['game']);

const msBetween = (from: string, to: string) => Date.parse(to) - Date.parse(from);

/** Runs the tables' rounds. */
@Injectable()
export class TablesService {
  readonly #processId = randomUUID();

  constructor(
    private readonly settings: Settings,
    private readonly repository: TablesRepository,
  ) {
    for (const game of TableGame.options) outages.inc({ game }, 0);
  }

  /** One transaction for each table that the messages go to. A move for a round that no table has is left unanswered. */
  async handle(messages: readonly (TableMessage | Move)[]): Promise<{ outgoing: Outgoing[]; unanswered: Move[] }> {
    const results = [];
    for (const game of TableGame.options) {
      const own = messages.filter((message) => tableOf(message) === game);
      if (own.length === 0) continue;
      const { outage, ...result } = await this.repository.change(game, own, (table) => this.#handle(table, own));
      results.push(result);
      if (!outage) continue;
      outages.inc({ game });
      log.warn({ game, ...outage.data }, "the table's clock was silent, and the outage rule ended its round");
    }
    return {
      outgoing: results.flatMap((each) => each.outgoing),
      unanswered: results.flatMap((each) => each.unanswered),
    };
  }

  #handle(table: TableBatch, messages: readonly (TableMessage | Move)[]) {
    const { row, stream } = table;
    // A tick that comes again may be from a batch that was committed and never published.
    const repeated = messages
      .filter((message) => message.type === 'tick-table.v1')
      .find(({ sentAt }) => sentAt <= row.heardAt);
    const unpublished = repeated ? stream.endings.filter(({ time }) => time >= repeated.sentAt) : [];
    // Before any tick of this batch is heard: a new owner's first would hide the silence before it.
    const isSilent = msBetween(row.heardAt, table.now) > this.settings.get('CROUPIER_TABLE_OUTAGE_MS');
    if (row.phase !== 'ended' && isSilent) table.interrupt();

    const unanswered: Move[] = [];
    const answers = messages.flatMap((message) => {
      switch (message.type) {
        case 'tick-table.v1':
          return tick(table, message) ? this.#askForLink(table) : [];
        case 'link-ready.v1':
          return this.#askForLink(table);
        case 'link-drawn.v1':
          return this.#open(table, message);
        case 'join-table.v1':
          return join(table, message);
        case 'take-action.v1':
          if (table.eventsOf(message.roundId)) return cashOut(table, message);
          unanswered.push(message);
          return [];
      }
    });

    const appended = table.events.appended.map(({ event }) => event);
    const unasked = [...unpublished, ...appended].flatMap(({ data }) =>
      'by' in data && data.by === 'table' ? played(table.eventsOf(data.roundId) ?? [], table.now) : [],
    );
    // A player who is waiting goes first.
    return {
      outgoing: [...answers, ...unasked],
      unanswered,
      outage: factOf(appended, 'croupier.table.interrupted.v1'),
    };
  }

  #askForLink({ row, now }: TableBatch): Outgoing[] {
    if (row.phase !== 'ended' || msBetween(row.changedAt, now) < this.settings.get('CROUPIER_TABLE_PAUSE_MS'))
      return [];
    const request = { number: row.number + 1, asker: this.#processId, askedAt: now };
    return [send('seed-service', { type: 'draw-link.v1', table: row.game, ...request })];
  }

  /**
   * An answer that is kept for later may be of a chain that has been retired since, and whose links are public. So only
   * the process that asked takes it, and one that cannot be used is never parked.
   */
  #open(table: TableBatch, { link, sealedHash, asker, askedAt }: MessageOf<'link-drawn.v1'>): Outgoing[] {
    const { row, now } = table;
    const isDue = row.phase === 'ended' && link.number > row.number;
    if (!isDue || asker !== this.#processId || msBetween(askedAt, now) >= LINK_REQUEST_LIFE_MS) return [];
    try {
      // A new round plays the newest rules that its chain allows.
      const terms = { ...link, rules: rulesOpenTo(link).at(-1) ?? link.rules };
      const stream = this.repository.streamFor(link, sealedHash);
      table.open(stream, terms, sealedHash, this.settings.get('CROUPIER_TABLE_BETTING_MS'));
    } catch (error) {
      log.error({ game: row.game, cause: messageOf(error) }, 'the table cannot open a round with its next link');
    }
    return [];
  }
}

/** False for a repeat, or for one from a former owner of the clock. */
function tick(table: TableBatch, { fencingToken, sentAt }: MessageOf<'tick-table.v1'>): boolean {
  const { row, now } = table;
  if (fencingToken !== row.fencingToken || sentAt <= row.heardAt) return false;
  // A tick that was sent in the round before goes by that round's time, which may be ahead of this one's.
  row.heardAt = sentAt < now ? sentAt : now;
  table.run({ type: 'tick', at: now });
  return true;
}

function join(table: TableBatch, { accepted, shard, replyTo }: MessageOf<'join-table.v1'>): Outgoing[] {
  const { subject: playerId, time, data } = accepted;
  const { roundId, maxExposure = data.maxPayout, placedAt: stakedAt = time } = data;
  const bet = { roundId, playerId, ...termsOf(data), maxExposure, stakedAt, ...(shard && { shard }) };
  const earlier = table.eventsOf(roundId);
  if (!earlier) table.join(bet);
  else if (shard && betIn(earlier)?.stakedAt !== stakedAt) return turnAway(bet, earlier, replyTo);
  return answerJoin(table.eventsOf(roundId) ?? [], table.now, replyTo);
}

function cashOut(table: TableBatch, move: Move): Outgoing[] {
  const { playerId, roundId, signed } = move;
  const isOwn = betIn(table.eventsOf(roundId) ?? [])?.playerId === playerId;
  if (isOwn && !table.earlyMoves.has(move)) table.run({ type: 'cashout', roundId, signed, at: table.now });
  const { state } = table.stream;
  if (isOwn && state.phase !== 'new' && state.seats.has(roundId)) table.earlyMoves.add(move);
  return answerMove(table.eventsOf(roundId) ?? [], table.now, move);
}
