import type { QueryInput } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { Database } from '@croupier/storage';
import { Controller } from '@nestjs/common';

/** Remembers the launch codes that have been used, which a gateway cannot. */
@Controller()
export class CodesController {
  constructor(private readonly database: Database) {}

  /** Each call also drops a few old rows. They are kept a day past their end, in case a clock is set back. */
  @Answers('spendCode')
  async spend({ id, expiresAt }: QueryInput<'spendCode'>): Promise<boolean> {
    const added = await this.database.query(
      `WITH dropped AS (
         DELETE FROM wallet.spent_codes WHERE id = ANY(ARRAY(
           SELECT id FROM wallet.spent_codes WHERE expires_at < now() - interval '1 day'
           ORDER BY expires_at LIMIT 10 FOR UPDATE SKIP LOCKED))
       )
       INSERT INTO wallet.spent_codes VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id`,
      [id, expiresAt],
    );
    return added.length > 0;
  }
}
