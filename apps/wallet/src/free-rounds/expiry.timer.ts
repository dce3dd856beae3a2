import { Bus, resendOverdue, send, Timers } from '@croupier/messaging';
import { Database } from '@croupier/storage';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';

const REST_MS = 2_000;

/** Asks for grants to be ended once their time is up. No bet can spend one after that, however late this is. */
@Injectable()
export class GrantExpiryTimer implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly timers: Timers,
  ) {}

  onApplicationBootstrap(): void {
    const task = resendOverdue(REST_MS, this.bus, async ({ now, afterId, limit }) => {
      const expired = await this.database.query<{ id: string; playerId: string }>(
        `SELECT id, player_id AS "playerId" FROM wallet.grants
         WHERE end_reason IS NULL AND expires_at <= $1 AND id > $2 ORDER BY id LIMIT $3`,
        [now, afterId, limit],
      );
      return expired.map(({ id, playerId }) => ({
        id,
        command: send('wallet', { type: 'end-free-rounds.v1', playerId, freeRoundsId: id }),
      }));
    });
    this.timers.repeat('expiring free rounds', REST_MS, task);
  }
}
