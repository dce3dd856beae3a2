import type { LedgerEntry, Settlement } from '@croupier/contracts';
import { Bus, LEDGER, MAX_BATCH, type Outgoing, SETTLEMENTS, type Topic } from '@croupier/messaging';
import { Database, type Sql } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { FeedsRepository, showSettlement } from './feeds.repository.js';
import { type Lane, LANES } from './lanes.js';

/** A replica that is this many events behind takes fewer lanes, and so leaves the rest to others. */
const FAR_BEHIND = 20 * MAX_BATCH;

/**
 * Copies the feeds to their public topics, off the bet path. A lane's cursor moves only after the broker has its records,
 * so each is published at least once, and a player's first copies are in order whichever replicas publish them.
 */
@Injectable()
export class Publisher {
  #lanesAtOnce = LANES;

  constructor(
    private readonly database: Database,
    private readonly feeds: FeedsRepository,
    private readonly bus: Bus,
  ) {}

  /** True if there may be more at once. */
  step(): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const lanes = await this.#takeLanes(sql);
      if (lanes.length === 0) return false;
      const { items, events, next, upTo } = await this.feeds.ledgerOf(lanes, MAX_BATCH);
      const settlements = events.filter((event) => event.type === 'croupier.round.settled.v1').map(showSettlement);
      await this.bus.publish([
        ...settlements.map((record) => toMessage(SETTLEMENTS, 'croupier.settlement.v1', record, record.settledAt)),
        ...items.map((record) => toMessage(LEDGER, 'croupier.ledger.entry.v1', record, record.time)),
      ]);
      await sql.query('UPDATE wallet.published SET position = $1 WHERE lane = ANY($2::integer[]) AND position < $1', [
        next,
        lanes.map(({ lane }) => lane),
      ]);
      this.#lanesAtOnce = upTo - Number(next) > FAR_BEHIND ? Math.ceil(lanes.length / 2) : LANES;
      return Number(next) < upTo || (lanes.length < LANES && items.length > 0);
    });
  }

  /** Those furthest behind, of the lanes that no other replica has. */
  #takeLanes(sql: Sql): Promise<Lane[]> {
    return sql.query<Lane>(
      'SELECT lane, position FROM wallet.published ORDER BY position, lane LIMIT $1 FOR UPDATE SKIP LOCKED',
      [this.#lanesAtOnce],
    );
  }
}

/** A CloudEvent in binary mode, so that the value is the very record that the HTTP feed gives. */
function toMessage(topic: Topic, type: string, record: Settlement | LedgerEntry, time: string): Outgoing {
  const headers = {
    'content-type': 'application/json',
    ce_specversion: '1.0',
    ce_type: type,
    ce_source: `/croupier/topics/${topic.name}`,
    ce_id: record.id,
    ce_time: time,
  };
  return { topic, key: record.playerId, value: JSON.stringify(record), headers };
}
