import type { TableGame } from '@croupier/contracts';
import { Bus, send } from '@croupier/messaging';
import { gauge, repeat, Settings, type Stop } from '@croupier/platform';
import { Database } from '@croupier/storage';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { TableRow } from './table-batch.js';

/** The pace follows only from what is public, so the time of a tick says nothing of the point. */
const BEAT_MS = 100;
const BEATS_A_TICK = { running: 1, betting: 2, ended: 2, closed: 20 };
/** So often it looks up while no table is open, or while another replica has the clock. */
const BEATS_A_LOOK = 4;
/** A table that has waited this long for its next link has no chain. */
const CLOSED_AFTER_MS = 10_000;

const owned = gauge('table_clock_owner', "1 in the engine that owns the tables' clock");

interface Beat extends Pick<TableRow, 'phase'> {
  game: TableGame;
  term: number;
  now: Date;
  changedAt: Date;
}

/**
 * The tables' clock. One engine holds its lease and sends ticks. Each new owner has a higher term, and a table ignores
 * a tick of any other, so an owner that was frozen cannot keep a round alive when it comes back.
 */
@Injectable()
export class TableClock implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #owner = randomUUID();
  #stop?: Stop;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  onApplicationBootstrap(): void {
    const closedAfterMs = this.settings.get('CROUPIER_TABLE_PAUSE_MS') + CLOSED_AFTER_MS;
    const paceOf = ({ phase, now, changedAt }: Beat) =>
      phase === 'ended' && now.getTime() - changedAt.getTime() > closedAfterMs ? 'closed' : phase;
    let [beat, isBusy] = [-1, false];
    this.#stop = repeat("the tables' clock", BEAT_MS, async () => {
      if (++beat % BEATS_A_LOOK !== 0 && !isBusy) return;
      const tables = await this.#hold();
      owned.set(tables.length > 0 ? 1 : 0);
      isBusy = tables.some((table) => paceOf(table) !== 'closed');
      const due = tables.filter((table) => beat % BEATS_A_TICK[paceOf(table)] === 0);
      if (due.length === 0) return;
      await this.bus.publish(
        due.map(({ game, term, now }) =>
          send('game-engine', { type: 'tick-table.v1', table: game, term, sentAt: now.toISOString() }),
        ),
      );
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.#stop?.();
    const resign = `UPDATE engine.clock SET lease_until = '-infinity' WHERE owner = $1`;
    await this.database.query(resign, [this.#owner]).catch(() => undefined);
  }

  /** Takes or renews the lease, and gives the tables if it has it. A lease that runs out has always been an outage. */
  #hold(): Promise<Beat[]> {
    return this.database.query<Beat>(
      `WITH held AS (
         UPDATE engine.clock SET term = term + (owner IS DISTINCT FROM $1)::integer, owner = $1,
           lease_until = clock_timestamp() + $2 * interval '1 millisecond'
         WHERE owner = $1 OR lease_until < clock_timestamp() RETURNING term, clock_timestamp() AS now
       ) SELECT game, phase, changed_at AS "changedAt", term, now FROM engine.tables, held`,
      [this.#owner, this.settings.get('CROUPIER_TABLE_OUTAGE_MS') + BEAT_MS],
    );
  }
}
