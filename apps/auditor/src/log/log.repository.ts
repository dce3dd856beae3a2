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

  /** The lines that have `text` in them, with their indexes, from each block that mentions a round or a pair. */
  async linesWith(text: string, ref: string, upTo: number): Promise<{ index: number; line: string }[]> {
    // As a batch, because the planner does not see what it costs to read every block's mentions.
    const blocks = await this.database.batch((sql) =>
      sql.query<StoredBlock>(
        `SELECT start, lines FROM audit.blocks WHERE size <= $2
         AND size = ANY(ARRAY(SELECT size FROM audit.blocks WHERE mentions @> ARRAY[$1::bigint])) ORDER BY size`,
        [mentionOf(ref), upTo],
      ),
    );
    const found = [];
    for (const { start, lines } of blocks) {
      const likely = (await unpackLines(lines)).flatMap((line, i) =>
        line.includes(text) ? { index: start + i, line } : [],
      );
      // A copy, since a slice would keep its whole block in memory.
      found.push(...structuredClone(likely));
    }
    return found;
  }

  /** The lines from each start, in ascending order: `count` of them, or as many as there are. A block is unpacked once. */
  async *linesFrom(starts: readonly number[], count: number): AsyncGenerator<[start: number, lines: string[]]> {
    let held = { start: 0, lines: [] as string[] };
    for (const start of starts.toSorted((a, b) => a - b)) {
      const lines: string[] = [];
      for (let next = start; lines.length < count; next = start + lines.length) {
        if (next >= held.start + held.lines.length) {
          const text = 'SELECT start, lines FROM audit.blocks WHERE size > $1 ORDER BY size LIMIT 1';
          const [block] = await this.database.query<StoredBlock>(text, [next]);
          if (!block) break;
          held = { start: block.start, lines: await unpackLines(block.lines) };
          if (next < held.start || next >= held.start + held.lines.length)
            throw new Error(`the log lacks event ${next}`);
        }
        lines.push(...held.lines.slice(next - held.start, start + count - held.start));
      }
      yield [start, lines];
    }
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

function valueOf(bound: string): number | Date {
  return isIndex(bound) ? Number(bound) : new Date(bound);
}
