import {
  type ConsistencyProof,
  type ConsistencyQuery,
  type CosignedHead,
  type InclusionProof,
  type InclusionQuery,
  invalidField,
  type QueryOutputs,
  type Receipt,
  Refusal,
  type StoredAnchor,
  topLeavesOf,
} from '@croupier/contracts';
import { eventsInCommon, readCheckpoint } from '@croupier/fairness';
import { Settings } from '@croupier/settings';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { BackEnd, type ShardBackEnd } from '../back-end/back-end.service.js';

const POLL_MS = 100;
/** How long the witnesses are waited for. After that, an answer goes out with such cosignatures as there are. */
const WITNESS_WAIT_MS = { receipt: 2_500, export: 10_000 };
const BEYOND_LOG = 'is more than the events in the log';

export const isIndex = (bound: string) => /^\d+$/.test(bound);
export const valueOf = (bound: string) => (isIndex(bound) ? Number(bound) : Date.parse(bound));

export const originOf = ({ note }: { note: string }) => readCheckpoint(note)?.origin ?? '';

/** How many of an anchor's events its shard still has, whose log now has this origin. */
export const keptOf = (anchor: Pick<StoredAnchor, 'origin' | 'size'>, origin: string) =>
  Math.min(anchor.size, eventsInCommon(anchor.origin, origin) ?? Infinity);

@Injectable()
export class AuditService {
  readonly #timeoutMs: number;

  constructor(
    settings: Settings,
    private readonly backEnd: BackEnd,
  ) {
    this.#timeoutMs = settings.get('CROUPIER_REPLY_TIMEOUT_MS') + 2 * settings.get('CROUPIER_CHECKPOINT_MS');
  }

  async inclusion(query: InclusionQuery): Promise<InclusionProof> {
    if (query.index >= query.size) throw invalidField('index', 'must be less than size');
    const hashes = await this.backEnd.query('auditor', 'inclusion', query);
    if (!hashes) throw invalidField('size', BEYOND_LOG);
    return { ...query, hashes };
  }

  async consistency(query: ConsistencyQuery): Promise<ConsistencyProof> {
    if (query.from > query.to) throw invalidField('from', 'must not be more than to');
    const hashes = await this.backEnd.query('auditor', 'consistency', query);
    if (!hashes) throw invalidField('to', BEYOND_LOG);
    return { ...query, hashes };
  }

  async withCosignatures(receipt: Receipt): Promise<Receipt> {
    const covering = Math.max(0, ...topLeavesOf(receipt).map(({ index }) => index)) + 1;
    const size = readCheckpoint(receipt.checkpoint.note)?.size ?? 0;
    const [cosigned] = await this.#cosigned({ covering, size }, WITNESS_WAIT_MS.receipt);
    return cosigned ? { ...receipt, cosigned } : receipt;
  }

  /** For the end of an export. */
  cosignaturesOf(size: number): Promise<CosignedHead[]> {
    return this.#cosigned({ covering: size, size }, WITNESS_WAIT_MS.export);
  }

  async #cosigned(query: { covering: number; size: number }, waitMs: number): Promise<CosignedHead[]> {
    for (const giveUpAt = performance.now() + waitMs; ; await sleep(POLL_MS)) {
      const { cosignedSize } = await this.backEnd.query('auditor', 'head', {});
      if (cosignedSize === undefined) return [];
      if (cosignedSize >= query.covering || performance.now() > giveUpAt)
        return this.backEnd.query('auditor', 'cosigned', query);
    }
  }

  /** Waits until the first shard's log commits to `size` events of another's, which now has this origin. */
  async anchored(shard: number, origin: string, size: number): Promise<StoredAnchor> {
    const giveUpAt = performance.now() + this.#timeoutMs;
    for (let awaited: number[] = []; ; awaited = [shard]) {
      const anchor = (await this.backEnd.query('auditor', 'anchors', { awaited })).find((each) => each.shard === shard);
      if (anchor?.origin === origin && anchor.size >= size) return anchor;
      if (performance.now() > giveUpAt)
        throw new Refusal({
          code: 'unavailable',
          detail: 'the latest events are not yet under the checkpoint; send the same request again',
        });
      if (awaited.length > 0) await sleep(POLL_MS);
    }
  }

  /** Waits until a shard's log has every event that was acknowledged before now, or reaches an earlier bound. */
  async caughtUp(backEnd: ShardBackEnd, to?: string): Promise<QueryOutputs['head']> {
    const giveUpAt = performance.now() + this.#timeoutMs;
    let head = await backEnd.query('auditor', 'head', {});
    const awaitedPoll = head.polls + 1;
    // A checkpoint that is dated in the future was signed before the clock went back.
    const completeMs = () => (head.completeAt <= head.now ? Date.parse(head.completeAt) : 0);
    const reaches = (bound: string) => (isIndex(bound) ? head.size : completeMs()) >= valueOf(bound);
    for (let restMs = 0; head.completePoll < awaitedPoll && (to === undefined || !reaches(to)); restMs = POLL_MS) {
      if (performance.now() > giveUpAt) {
        throw new Refusal({
          code: 'unavailable',
          detail: `the log is complete only up to ${head.completeAt}; send the same request again`,
        });
      }
      await sleep(restMs);
      head = await backEnd.query('auditor', 'head', { awaitedPoll });
    }
    return head;
  }
}
