import {
  type ControlChanged,
  CONTROLS,
  type PlayerLimits,
  type QueryInput,
  type QueryOutputs,
} from '@croupier/contracts';
import { showLimits } from '@croupier/controls';
import { Database, EventStore } from '@croupier/storage';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { readPage } from '../feeds/feed-page.js';
import { loadAccounts } from '../ledger/accounts.sql.js';
import { ControlEntity } from './control.entity.js';
import { loadControls, loadStanding } from './controls.sql.js';

@Injectable()
export class ControlsRepository {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore<ControlChanged>,
    @InjectRepository(ControlEntity) private readonly controls: Repository<ControlEntity>,
  ) {}

  /** By the same reads as a bet, so that it shows what a bet would meet. */
  limits(playerId: string): Promise<PlayerLimits> {
    return this.database.snapshot(async (sql) => {
      const [controls, accounts] = await Promise.all([loadControls(sql, [playerId]), loadAccounts(sql, [playerId])]);
      return showLimits(await loadStanding(sql, { controls, accounts, now: clock.now() }), playerId);
    });
  }

  async lastRevocation(playerId: string): Promise<string | null> {
    const revoked = await this.controls.findOneBy({ owner: playerId, control: CONTROLS.tokensRevokedAt });
    return typeof revoked?.new === 'string' ? revoked.new : null;
  }

  async revocations({ since, ...page }: QueryInput<'revocations'>): Promise<QueryOutputs['revocations']> {
    const where = `type = 'croupier.control.changed.v1' AND time >= $4 AND data->>'control' = '${CONTROLS.tokensRevokedAt}'`;
    const { events, next } = await readPage(this.database, this.store, page, { where, values: [since] });
    const items = events.flatMap(({ event: { subject, data } }) =>
      typeof data.new === 'string' ? { playerId: subject, revokedAt: data.new } : [],
    );
    return { items, next };
  }
}
