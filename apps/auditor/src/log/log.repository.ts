import { type ExportQuery, type LogRange, type QueryOutputs } from '@croupier/contracts';
import { toBase64 } from '@croupier/fairness';
import { Database } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { mentionOf } from '../ref.js';
import { splitHashes } from './block.js';
import { unpackLines } from './packed-lines.js';

/** With one more block of any size, a page still fits in a Kafka message. */
const PAGE_BYTES = 200_000;
const PAGE_BLOCKS = 200;

export interface StoredHead {
  size: number;
  note: string;
  key: string;
  frontier: Uint8Array;
}

export interface StoredBlock extends StoredHead {
  start: number;
  lines: Uint8Array;
}

const showFrontier = ({ frontier }: StoredHead) => splitHashes(frontier).map(toBase64);
const isIndex = (bound: string) => /^\d+$/.test(bound);

/** Reads of the log. Any replica serves them. */
@Injectable()
export class LogRepository {
  constructor(private readonly database: Database) {}

  /** `now` is by the database's clock, which is the one that checkpoints go by. */
  async head(): Promise<StoredHead & { now: string }> {
    const [head] = await this.database.query<StoredHead & { now: Date }>(
      'SELECT size, note, key, frontier, clock_timestamp() AS now FROM audit.head',
    );
    if (!head) throw new Error('the log has no head');
    return { ...head, now: head.now.toISOString() };
  }

  /** Whole blocks, from the one that starts at `from`. */
  blocks(from: number, to: number): Promise<StoredBlock[]> {
    return this.database.query<StoredBlock>(
      `SELECT start, size, note, key, frontier, lines FROM (
         SELECT *, sum(octet_length(lines) + octet_length(frontier) + octet_length(note)) OVER (ORDER BY size ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
         FROM audit.blocks WHERE size > $1 AND size <= $2 ORDER BY size LIMIT ${PAGE_BLOCKS}
       ) page WHERE coalesce(bytes_before, 0) < ${PAGE_BYTES} ORDER BY size`,
      [from, to],
    );
  }

  async page(from: number, to: number): Promise<QueryOutputs['blocks']> {
    return (await this.blocks(from, to)).map((block) => ({
      size: block.size,
      note: block.note,
      key: block.key,
      frontier: showFrontier(block),
      brotli: Buffer.from(block.lines).toString('base64'),
    }));
  }

  /** The checkpoints around a range. */
  async range({ from, to, limit }: ExportQuery): Promise<LogRange> {
    const head = await this.head();
    const first =
      from === undefined
        ? undefined
        : await this.#lastBlock(isIndex(from) ? 'size <=' : 'signed_at <', from, head.size);
    const start = first?.size ?? 0;
    const ends = [
      to === undefined ? undefined : await this.#firstBlock(isIndex(to) ? 'size' : 'complete_at', to, start),
      limit === undefined ? undefined : await this.#firstBlock('size', String(start + limit), start),
    ];
    const end = ends.reduce<StoredHead>((least, block) => (block && block.size < least.size ? block : least), head);
    return {
      from: start,
      to: end.size,
      note: end.note,
      key: end.key,
      fromFrontier: first ? showFrontier(first) : [],
      toFrontier: showFrontier(end),
    };
  }

  /** The lines, with their indexes, of each block that mentions a round or a pair. */
  async linesAround(ref: string, upTo: number): Promise<{ index: number; line: string }[]> {
    // As a batch, because the planner does not see what it costs to read every block's mentions.
    const blocks = await this.database.batch((sql) =>
      sql.query<StoredBlock>(
        `SELECT start, lines FROM audit.blocks WHERE size <= $2
         AND size = ANY(ARRAY(SELECT size FROM audit.blocks WHERE mentions @> ARRAY[$1::bigint])) ORDER BY size`,
        [mentionOf(ref), upTo],
      ),
    );
    return linesOf(blocks);
  }

  /** The lines from `from` up to `to`, or as many as there are. */
  async linesBetween(from: number, to: number): Promise<string[]> {
    const blocks = await this.database.query<StoredBlock>(
      `SELECT start, lines FROM (SELECT * FROM audit.blocks WHERE size > $1 ORDER BY size LIMIT $3) following
       WHERE start < $2 ORDER BY size`,
      [from, to, to - from],
    );
    return (await linesOf(blocks)).flatMap(({ index, line }) => (index >= from && index < to ? line : []));
  }

  async #lastBlock(test: 'size <=' | 'signed_at <', bound: string, upTo: number): Promise<StoredHead | undefined> {
    const [column] = test.split(' ');
    const text = `SELECT size, note, key, frontier FROM audit.blocks WHERE ${test} $1 AND size <= $2 ORDER BY ${column} DESC LIMIT 1`;
    return (await this.database.query<StoredHead>(text, [valueOf(bound), upTo]))[0];
  }

  async #firstBlock(column: 'size' | 'complete_at', bound: string, from: number): Promise<StoredHead | undefined> {
    const text = `SELECT size, note, key, frontier FROM audit.blocks WHERE ${column} >= $1 AND size >= $2 ORDER BY ${column}, size LIMIT 1`;
    return (await this.database.query<StoredHead>(text, [valueOf(bound), from]))[0];
  }
}

async function linesOf(blocks: readonly StoredBlock[]): Promise<{ index: number; line: string }[]> {
  const all = [];
  for (const { start, lines } of blocks)
    all.push((await unpackLines(lines)).map((line, i) => ({ index: start + i, line })));
  return all.flat();
}

function valueOf(bound: string): number | Date {
  return isIndex(bound) ? Number(bound) : new Date(bound);
}
