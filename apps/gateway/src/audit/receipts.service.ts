import { FIRST_SHARD, NO_SUCH_ROUND, playerOf, type Receipt, type ReceiptQuery, Refusal } from '@croupier/contracts';
import { readCheckpoint } from '@croupier/fairness';
import { Injectable } from '@nestjs/common';
import { type Caller, maySee } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';
import { AuditService, originOf } from './audit.service.js';

const AT_TABLE = /"shared":true/;

@Injectable()
export class ReceiptsService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
    private readonly audit: AuditService,
  ) {}

  /** The log alone says whose round it is, so a round that has been struck from the wallet's tables still has one. */
  async receipt(caller: Caller, roundId: string, { cosigned }: ReceiptQuery): Promise<Receipt> {
    const found = await this.shards.findFor(caller, async (backEnd, shard) => {
      await this.audit.caughtUp(backEnd);
      const own = await backEnd.query('auditor', 'receipt', { roundId });
      // A seat names no owner, so the first shard does not claim another's bet.
      const owner = own?.events.map(({ line }) => playerOf(line)).find((playerId) => playerId !== undefined);
      return own && owner !== undefined && maySee(caller, owner) ? { shard, own } : null;
    });
    if (!found) throw new Refusal(NO_SUCH_ROUND);
    const receipt = found.shard === FIRST_SHARD ? found.own : await this.#underTop(found.shard, found.own);
    return cosigned === 'false' ? receipt : this.audit.withCosignatures(receipt);
  }

  /** `own` is proved up to its shard's own checkpoint, which may never be anchored. */
  async #underTop(shard: number, own: Receipt): Promise<Receipt> {
    const { roundId, checkpoint, events } = own;
    const { logindex, size } = await this.audit.anchored(shard, originOf(checkpoint), (events.at(-1)?.index ?? 0) + 1);
    const isSame = size === readCheckpoint(checkpoint.note)?.size;
    const anchored = isSame ? own : await this.backEnd.of(shard).query('auditor', 'receipt', { roundId, size });
    // The table is read after the wallet, so it has the ending of whatever that has settled.
    if (events.some(({ line }) => AT_TABLE.test(line))) await this.audit.caughtUp(this.backEnd.of(FIRST_SHARD));
    const top = await this.backEnd.query('auditor', 'receipt', { roundId, anchor: logindex });
    if (!anchored || !top?.anchor) throw new Error(`the log no longer has the round ${roundId}, or its anchor`);
    return { ...top, events: [...anchored.events.map((event) => ({ ...event, shard })), ...top.events] };
  }
}
