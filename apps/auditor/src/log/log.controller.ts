import type { CloudEvent, QueryInput, QueryOutputs } from '@croupier/contracts';
import { toBase64 } from '@croupier/fairness';
import { Answers } from '@croupier/messaging';
import { Controller } from '@nestjs/common';
import { AnchorsRepository } from '../anchors/anchors.repository.js';
import { CosignedRepository } from '../witnesses/cosigned.repository.js';
import { splitHashes, unpackLines } from './block-format.js';
import { LogRepository, type StoredCheckpoint } from './log.repository.js';

const frontierOf = ({ frontier }: StoredCheckpoint) => splitHashes(frontier).map(toBase64);

@Controller()
export class LogController {
  constructor(
    private readonly log: LogRepository,
    private readonly cosigned: CosignedRepository,
    private readonly anchors: AnchorsRepository,
  ) {}

  /** The checkpoints around a range. */
  @Answers('range')
  async range({ from, to, limit }: QueryInput<'range'>): Promise<QueryOutputs['range']> {
    const head = await this.log.head();
    const first = from === undefined ? null : await this.log.checkpointBefore(from, head.size);
    const start = first?.size ?? 0;
    let end: StoredCheckpoint = head;
    for (const bound of [to, limit === undefined ? undefined : String(start + limit)]) {
      const reaching = bound === undefined ? null : await this.log.checkpointReaching(bound, start);
      if (reaching && reaching.size < end.size) end = reaching;
    }
    const { size, note, key } = end;
    const fromFrontier = first ? frontierOf(first) : [];
    return { from: start, to: size, note, key, fromFrontier, toFrontier: frontierOf(end) };
  }

  @Answers('sizeBefore')
  async sizeBefore({ time }: QueryInput<'sizeBefore'>): Promise<QueryOutputs['sizeBefore']> {
    const { size } = (await this.log.checkpointReaching(time, 0)) ?? (await this.log.head());
    const [block] = await this.log.page(size - 1, size);
    if (!block) return size;
    // On a shard that was idle, or not yet added, this block may have come long after the time.
    const isBefore = (line: string) => Date.parse((JSON.parse(line) as CloudEvent).time) < Date.parse(time);
    return (await unpackLines(block.lines)).some(isBefore) ? size : block.start;
  }

  @Answers('anchorBlock')
  anchorBlock(query: QueryInput<'anchorBlock'>): Promise<QueryOutputs['anchorBlock']> {
    return this.anchors.blockCovering(query);
  }

  @Answers('blocks')
  async blocks({ from, to }: QueryInput<'blocks'>): Promise<QueryOutputs['blocks']> {
    const blocks = await this.log.page(from, to);
    const end = blocks.at(-1)?.size ?? from;
    const [cosigned, anchors] = [await this.cosigned.between(from + 1, end), await this.anchors.between(from, end)];
    return blocks.map((block) => ({
      size: block.size,
      note: block.note,
      key: block.key,
      frontier: frontierOf(block),
      cosigned: cosigned.get(block.size),
      anchors: anchors
        .filter(({ logindex }) => logindex >= block.start && logindex < block.size)
        .map(({ shard, origin, size }) => ({ shard, origin, size })),
      brotli: Buffer.from(block.lines).toString('base64'),
    }));
  }
}
