import type { QueryInput, QueryOutputs, StoredAnchor } from '@croupier/contracts';
import { eventsInCommon, restoresOf } from '@croupier/fairness';
import { Database } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Between, Repository } from 'typeorm';
import { AnchorRow } from './anchor.entity.js';

@Injectable()
export class AnchorsRepository {
  constructor(
    private readonly database: Database,
    @InjectRepository(AnchorRow) private readonly rows: Repository<AnchorRow>,
  ) {}

  /** Each shard's last, in the order of the shards. */
  latest(before = Number.MAX_SAFE_INTEGER): Promise<StoredAnchor[]> {
    return this.database.query<StoredAnchor>(
      `SELECT last.* FROM generate_series(1, (SELECT max(shard) FROM audit.anchors)) number, LATERAL (
         SELECT * FROM audit.anchors WHERE shard = number AND logindex < $1 ORDER BY logindex DESC LIMIT 1
       ) last ORDER BY shard`,
      [before],
    );
  }

  /** Among the leaves from `from` to `to` - 1. */
  between(from: number, to: number): Promise<StoredAnchor[]> {
    return this.rows.find({ where: { logindex: Between(from, to - 1) }, order: { logindex: 'ASC' } });
  }

  async blockCovering({ shard, origin, size }: QueryInput<'anchorBlock'>): Promise<QueryOutputs['anchorBlock']> {
    const origins = [origin, ...restoresOf(origin).map(({ from }) => from)];
    const [block] = await this.database.query<{ from: number; to: number }>(
      `SELECT start AS "from", size AS "to" FROM audit.blocks WHERE size > (
         SELECT min(logindex) FROM unnest($2::text[]) kept, LATERAL (
           SELECT logindex FROM audit.anchors WHERE shard = $1 AND origin = kept AND size >= $3 ORDER BY size, logindex LIMIT 1
         ) first
       ) ORDER BY size LIMIT 1`,
      [shard, origins.filter((each) => size <= (eventsInCommon(each, origin) ?? 0)), size],
    );
    return block ?? null;
  }
}
