import { FIRST_SHARD, type TableGame } from '@croupier/contracts';
import { Bus, send, Timers } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { Database, isoText } from '@croupier/storage';
import { gauge } from '@croupier/telemetry';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { TableTime } from './table-time.js';
import type { TableRow } from './table.entity.js';

/** The pace follows only from what is public, so the time of a tick says nothing of the point. */
const BEAT_MS = 100;
const BEATS_A_TICK = { running: 1, betting: 2, ended: 2, closed: 300 };
/** A table that has waited this long for its next link has no chain. seed-service says when it has one. */
const CLOSED_AFTER_MS = 10_000;

const owned = gauge('table_clock_owner', "1 in the engine that owns the tables' clock");

interface Reading extends Pick<TableRow, 'game' | 'number' | 'phase' | 'changedAt' | 'playedTo'> {
  /** Null unless this engine holds the lease. */
  fencingToken: number | null;
  renewals: number;
}

/**
 * The tables' clock. One engine holds its lease and sends ticks. A table ignores a tick without the lease's fencing
 * token, so an owner that was frozen cannot keep a round alive when it comes back.
 */
@Injectable()
export class TableClock implements OnApplicationBootstrap, BeforeApplicationShutdown {
  readonly #owner = randomUUID();
  readonly #tickedAt = new Map<TableGame, number>();
  /** The count of the lease's renewals, and since when it has stood there, by the monotonic clock. */
  #seen?: { renewals?: number; sinceMs: number };

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly timers: Timers,
    private readonly time: TableTime,
  ) {}

  onApplicationBootstrap(): void {
    if (this.settings.get('CROUPIER_SHARD') !== FIRST_SHARD) return;
    let [beat, nextBeat] = [0, 0];
    this.timers.repeat("the tables' clock", BEAT_MS, async () => {
      if (++beat >= nextBeat) nextBeat = beat + (await this.#tick(beat));
    });
  }

  /** The timers have stopped by now. */
  async beforeApplicationShutdown(): Promise<void> {
    const resign = `UPDATE engine.clock SET owner = NULL WHERE owner = $1`;
    await this.database.query(resign, [this.#owner]).catch(() => undefined);
  }

  /** Sends the ticks that are due, and gives how many beats it may rest. */
  async #tick(beat: number): Promise<number> {
    const tables = await this.#renewLease();
    owned.set(tables.some(({ fencingToken }) => fencingToken !== null) ? 1 : 0);
    // However idle, it must renew the lease, and see that a round has opened, well before that would be an outage.
    const rests = [Math.min(this.settings.get('CROUPIER_TABLE_OUTAGE_MS') / 3, 1_000) / BEAT_MS];
    const ticks = tables.flatMap(({ fencingToken, ...table }) => {
      // An engine without the lease reads the table's time too, which keeps it in step.
      const [{ game, phase, changedAt }, sentAt] = [table, this.time.now(table)];
      if (fencingToken === null) return [];
      const waitedMs = Date.parse(sentAt) - Date.parse(changedAt) - this.settings.get('CROUPIER_TABLE_PAUSE_MS');
      const isPaused = phase === 'ended' && waitedMs < 0;
      const pace = BEATS_A_TICK[phase === 'ended' && waitedMs > CLOSED_AFTER_MS ? 'closed' : phase];
      rests.push(isPaused ? -waitedMs / BEAT_MS : pace);
      if (isPaused || beat - (this.#tickedAt.get(game) ?? -Infinity) < pace) return [];
      this.#tickedAt.set(game, beat);
      return send('game-engine', { type: 'tick-table.v1', table: game, fencingToken, sentAt });
    });
    if (ticks.length > 0) await this.bus.publish(ticks);
    return Math.min(...rests);
  }

  /** Or takes one that it has seen go unrenewed. A lease that runs out has always been an outage. */
  async #renewLease(): Promise<Reading[]> {
    const leaseMs = this.settings.get('CROUPIER_TABLE_OUTAGE_MS') + BEAT_MS;
    const lapsed = this.#seen && performance.now() - this.#seen.sinceMs > leaseMs ? this.#seen.renewals : undefined;
    const tables = await this.database.query<Reading>(
      `WITH held AS (
         UPDATE engine.clock
         SET fencing_token = fencing_token + (owner IS DISTINCT FROM $1)::integer, owner = $1, renewals = renewals + 1
         WHERE owner = $1 OR owner IS NULL OR renewals = $2 RETURNING fencing_token
       ) SELECT game, number, phase, ${isoText('changed_at')} AS "changedAt", ${isoText('played_to')} AS "playedTo",
         (SELECT fencing_token FROM held) AS "fencingToken", renewals FROM engine.tables, engine.clock`,
      [this.#owner, lapsed ?? null],
    );
    const renewals = tables[0]?.renewals;
    if (renewals !== this.#seen?.renewals) this.#seen = { renewals, sinceMs: performance.now() };
    return tables;
  }
}
