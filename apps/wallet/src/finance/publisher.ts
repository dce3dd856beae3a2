import type { LedgerEntry, Settlement } from '@croupier/contracts';
import { Bus, LEDGER, MAX_BATCH, type Outgoing, SETTLEMENTS, type Topic } from '@croupier/messaging';
import { Database } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { FeedsRepository, showSettlement } from './feeds.repository.js';

/**
 * Copies the feeds to their public topics, off the bet path. The cursor moves only after the broker has the records, so
 * each is published at least once, and first copies are in order even if two replicas publish at the same time.
 */
@Injectable()
export class Publisher {
  constructor(
    private readonly database: Database,
    private readonly feeds: FeedsRepository,
    private readonly bus: Bus,
  ) {}

  /** True if there may be more at once. */
  step(): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const [cursor] = await sql.query<{ position: number }>(
        `SELECT position FROM wallet.cursors WHERE name = 'published' FOR UPDATE SKIP LOCKED`,
      );
      if (!cursor) return false;
      const { items, events, next } = await this.feeds.ledger({ after: String(cursor.position), limit: MAX_BATCH });
      const settlements = events.filter((event) => event.type === 'croupier.round.settled.v1').map(showSettlement);
      await this.bus.publish([
        ...settlements.map((record) => toMessage(SETTLEMENTS, 'croupier.settlement.v1', record, record.settledAt)),
        ...items.map((record) => toMessage(LEDGER, 'croupier.ledger.entry.v1', record, record.time)),
      ]);
      await sql.query(`UPDATE wallet.cursors SET position = $1 WHERE name = 'published' AND position < $1`, [next]);
      return items.length === MAX_BATCH;
    });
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
