import { Refusal } from '@croupier/contracts';
import { Timers } from '@croupier/messaging';
import { Database, EventStore, finalPosition } from '@croupier/storage';
import { untilDone } from '@croupier/time';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { oneStepStakesAfter } from '../stakes/in-play.sql.js';
import { addSlice, SLICE } from './add-slice.js';

const REST_MS = 2_000;
const EVENTS_AT_ONCE = 25_000;
/** A report would time out before it had summed more. */
const MAX_BEHIND = 8 * EVENTS_AT_ONCE;

const MOVE_STAKES_ON = `UPDATE wallet.summed SET position = $2, one_step_stakes = ARRAY(${oneStepStakesAfter(SLICE)} ORDER BY ref)`;

/** Sums the ledger. It is done off the bet path, since every bet of a game would share the sum's row. */
@Injectable()
export class DailySums implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly timers: Timers,
  ) {}

  onApplicationBootstrap(): void {
    this.timers.repeat(
      'summing the ledger by day',
      REST_MS,
      untilDone(() => this.step()),
    );
  }

  /** True if there is more to add at once. A replica that finds another at it adds nothing. */
  async step(): Promise<boolean> {
    return this.#stepTowards(await finalPosition(this.database, this.store), 'SKIP LOCKED');
  }

  /** Sums all that has committed, and gives a position that the sums have reached. */
  async catchUp(): Promise<number> {
    const end = await finalPosition(this.database, this.store);
    const [summed] = await this.database.query<{ reported: number }>('SELECT reported FROM wallet.summed');
    const behind = end - (summed?.reported ?? 0);
    if (behind > MAX_BEHIND)
      throw new Refusal({ code: 'unavailable', detail: 'the ledger is still being summed; ask again later' });
    if (behind > 0) while (await this.#stepTowards(end, ''));
    return end;
  }

  #stepTowards(end: number, ifLocked: 'SKIP LOCKED' | ''): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      // A rebuild locks this first of the sums' tables too, so neither can hold one that the other waits for.
      await sql.query('LOCK TABLE wallet.daily IN ROW EXCLUSIVE MODE');
      const [summed] = await sql.query<{ position: number; reported: number }>(
        `SELECT position, reported FROM wallet.summed WHERE least(position, reported) < $1 FOR UPDATE ${ifLocked}`,
        [end],
      );
      if (!summed) return false;
      const { position, reported } = summed;
      const onFrom = (start: number) => Math.min(end, start + EVENTS_AT_ONCE);
      // Compiling these long statements takes longer than running them.
      await sql.query(`SET LOCAL jit = off`);
      if (position < end) await sql.query(MOVE_STAKES_ON, [position, onFrom(position)]);
      if (reported < end) {
        await addSlice(sql, reported, onFrom(reported));
        await sql.query('UPDATE wallet.summed SET reported = $1', [onFrom(reported)]);
      }
      return onFrom(Math.min(position, reported)) < end;
    });
  }
}
