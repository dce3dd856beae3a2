import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Database } from '@croupier/storage';
import { clock } from '@croupier/time';
import { Controller } from '@nestjs/common';
import { showGrant } from './grants.js';
import { selectGrants } from './grants.sql.js';

@Controller()
export class FreeRoundsController {
  constructor(private readonly database: Database) {}

  @Answers('freeRounds')
  async list({ playerId, active, after, limit }: QueryInput<'freeRounds'>): Promise<QueryOutputs['freeRounds']> {
    const now = clock.now();
    const grants = await selectGrants(
      this.database,
      `player_id = $1 AND version < $2 AND ($3::boolean IS NULL OR $3 = (end_reason IS NULL AND expires_at > $4))
       ORDER BY version DESC LIMIT $5`,
      ...[playerId, after ?? Number.MAX_SAFE_INTEGER, active ?? null, now, limit + 1],
    );
    const next = grants.length > limit ? String(grants[limit - 1]?.version) : null;
    return { items: grants.slice(0, limit).map((grant) => showGrant(grant, now)), next };
  }

  /** Asked of the first shard, since no player's shard knows of another's grants. The first to be named keeps the id. */
  @Answers('grantOwner')
  async owner({ freeRoundsId, playerId }: QueryInput<'grantOwner'>): Promise<string> {
    const [row] = await this.database.query<{ owner: string }>(
      `INSERT INTO wallet.grant_owners AS kept VALUES ($1, $2)
       ON CONFLICT (id) DO UPDATE SET player_id = kept.player_id RETURNING player_id AS owner`,
      [freeRoundsId, playerId],
    );
    return row?.owner ?? playerId;
  }

  @Answers('grant')
  async grant({ freeRoundsId }: QueryInput<'grant'>): Promise<QueryOutputs['grant']> {
    const [grant] = await selectGrants(this.database, 'id = $1', freeRoundsId);
    return grant ? showGrant(grant, clock.now()) : null;
  }
}
