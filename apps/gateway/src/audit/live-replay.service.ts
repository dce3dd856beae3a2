import {
  type AuditFinding,
  type AuditSummary,
  FEED_START,
  FIRST_SHARD,
  type Page,
  type PageQuery,
  PlayerKey,
  playerWithKey,
} from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { BackEnd } from '../back-end/back-end.service.js';
import { readMerged, requireShards, withPart } from '../finance/merge.js';
import { House } from '../house/house.service.js';

/** The house and the tables stand where a player would, and have no brand. */
function playerIn({ playerId }: AuditFinding): Pick<AuditFinding, 'brand' | 'playerId'> {
  return playerId !== undefined && PlayerKey.safeParse(playerId).success ? playerWithKey(playerId) : {};
}

/** What live replay has seen, over all shards. */
@Injectable()
export class LiveReplayService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly house: House,
  ) {}

  async summary(): Promise<AuditSummary> {
    const others = (await this.#shards()).filter((shard) => shard !== FIRST_SHARD);
    const theirs = await Promise.all(others.map((shard) => this.backEnd.of(shard).query('auditor', 'summary', {})));
    const first = await this.backEnd.query('auditor', 'summary', { others: theirs.flatMap(({ games }) => games) });
    const parts = [first, ...theirs];
    const sum = (name: Exclude<keyof AuditSummary, 'completeAt' | 'returns'>) =>
      parts.reduce((total, part) => total + part[name], 0);
    return {
      logSize: sum('logSize'),
      completeAt: parts.map(({ completeAt }) => completeAt).sort()[0] ?? '',
      events: sum('events'),
      rounds: sum('rounds'),
      verified: sum('verified'),
      houseSeeded: sum('houseSeeded'),
      unattributed: sum('unattributed'),
      signed: sum('signed'),
      // The table's shard may have taken a bet out of this count before the wallet's has put it in.
      awaitingReveal: Math.max(0, sum('awaitingReveal')),
      inPlay: sum('inPlay'),
      voids: sum('voids'),
      findingCount: sum('findingCount'),
      returns: first.returns,
    };
  }

  /** A finding's id is a cursor that has passed only its own shard's findings, so a reader that goes by ids skips none. */
  async findings({ after, limit }: PageQuery): Promise<Page<AuditFinding>> {
    const shards = await this.#shards();
    requireShards(after, shards);
    const { items, next } = await readMerged(shards, { after, limit }, async (shard, part) => {
      const page = await this.backEnd.of(shard).query('auditor', 'findings', { after: part, limit });
      const records = page.items.map((finding) => ({
        item: { ...finding, ...playerIn(finding), id: withPart(undefined, shard, finding.id) },
        time: finding.foundAt,
        cursor: finding.id,
      }));
      return { records, next: page.next ?? FEED_START, more: records.length === limit };
    });
    return { items, next };
  }

  /** No wallet is asked, so that findings can be read while the one that they are about is down. */
  async #shards(): Promise<number[]> {
    const anchored = (await this.backEnd.query('auditor', 'anchors', {})).map(({ shard }) => shard);
    return [...new Set([FIRST_SHARD, ...anchored, ...this.house.shards])].sort((a, b) => a - b);
  }
}
