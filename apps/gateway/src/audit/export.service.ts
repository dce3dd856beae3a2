import {
  type ExportQuery,
  FIRST_SHARD,
  invalidField,
  type LogRange,
  Refusal,
  type StoredAnchor,
} from '@croupier/contracts';
import { restoresOf } from '@croupier/fairness';
import { Injectable } from '@nestjs/common';
import { BackEnd, type ShardBackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';
import { AuditService, isIndex, keptOf, originOf, valueOf } from './audit.service.js';
import { segmentOf, type ShardRange } from './segment.js';

/** A range's indexes are those of the first shard's log. What it has of another shard follows from the anchors in it. */
@Injectable()
export class ExportService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
    private readonly audit: AuditService,
  ) {}

  /** A range that ends now covers all that was acknowledged before this call, on every shard. */
  async range(query: ExportQuery): Promise<LogRange> {
    const { from, to, limit } = query;
    if (from !== undefined && to !== undefined && isIndex(from) === isIndex(to) && valueOf(from) > valueOf(to)) {
      throw invalidField('from', 'must not be after to');
    }
    const { size } = await this.audit.caughtUp(this.backEnd.of(FIRST_SHARD), to);
    const isInLog = to !== undefined && isIndex(to) && valueOf(to) <= size;
    const ends = isInLog ? [] : await this.#ofOthers((backEnd) => this.#endFor(backEnd, timeIn(to)));
    const start = timeIn(from);
    const starts = start === undefined ? [] : await this.#ofOthers((backEnd) => this.#startFor(backEnd, start));
    if (starts.length + ends.length === 0) return this.backEnd.query('auditor', 'range', query);

    const own = await this.backEnd.query('auditor', 'range', { from, to });
    const widened = { from: String(Math.min(own.from, ...starts)), to: String(Math.max(own.to, ...ends)), limit };
    return this.backEnd.query('auditor', 'range', widened);
  }

  /** All that can fail with a problem document fails before this gives the lines. */
  async segment(query: ExportQuery): Promise<AsyncGenerator<string | Buffer>> {
    const range = await this.range(query);
    const lasts = await this.backEnd.query('auditor', 'anchors', { before: range.to });
    const earlier = lasts.length > 0 ? await this.backEnd.query('auditor', 'anchors', { before: range.from }) : [];
    const others = await Promise.all(
      lasts.map((last) =>
        this.#rangeOf(
          last,
          earlier.find(({ shard }) => shard === last.shard),
        ),
      ),
    );
    return segmentOf(range, others, {
      blocks: (shard, part) => this.backEnd.of(shard).query('auditor', 'blocks', part),
      cosignaturesOf: (size) => this.audit.cosignaturesOf(size),
    });
  }

  async #ofOthers(read: (backEnd: ShardBackEnd) => Promise<number | undefined>): Promise<number[]> {
    const found = await this.shards.each(async (backEnd, shard) => (shard === FIRST_SHARD ? undefined : read(backEnd)));
    return found.filter((index) => index !== undefined);
  }

  /** How far a range must go to have a shard's events from before a time. Without one, the log's end will do. */
  async #endFor(backEnd: ShardBackEnd, time: string | undefined): Promise<number | undefined> {
    const head = await this.audit.caughtUp(backEnd, time);
    const [{ shard }, origin] = [backEnd, originOf(head)];
    if (time === undefined) return void (await this.audit.anchored(shard, origin, head.size));
    const size = await backEnd.query('auditor', 'sizeBefore', { time });
    if (size === 0) return undefined;
    await this.audit.anchored(shard, origin, size);
    return (await this.backEnd.query('auditor', 'anchorBlock', { shard, origin, size }))?.to;
  }

  /** Where a range must start to have a shard's events from a time on. */
  async #startFor(backEnd: ShardBackEnd, time: string): Promise<number | undefined> {
    const range = await backEnd.query('auditor', 'range', { from: time });
    const first = { shard: backEnd.shard, origin: originOf(range), size: range.from + 1 };
    return (await this.backEnd.query('auditor', 'anchorBlock', first))?.from;
  }

  async #rangeOf(last: StoredAnchor, earlier: StoredAnchor | undefined): Promise<ShardRange> {
    const backEnd = this.backEnd.of(last.shard);
    const { size, note, key } = await backEnd.query('auditor', 'head', {});
    const origin = originOf({ note });
    const [start, to] = [earlier ? keptOf(earlier, origin) : 0, keptOf(last, origin)];
    if (size < to)
      throw new Refusal({ code: 'unavailable', detail: 'the log lacks events that it has signed: see its findings' });
    const { from, fromFrontier: frontier } = await backEnd.query('auditor', 'range', { from: String(start) });
    const mayHaveLost = earlier?.origin !== origin && restoresOf(origin).length > 0;
    return {
      opening: { shard: last.shard, from, frontier, ...(mayHaveLost && { restored: { note, key } }) },
      origin,
      to,
    };
  }
}

const timeIn = (bound: string | undefined) => (bound === undefined || isIndex(bound) ? undefined : bound);
