import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { isoText, type Sql } from '@croupier/storage';
import { createHash } from 'node:crypto';
import { type Clues, cluesIn } from './parked-message.js';

const MAX_CAUSE_LENGTH = 1_000;
/** A message can be a megabyte. */
const PAGE_SIZE = 100;

export interface Parked extends Clues {
  readonly digest: string;
  readonly cause: string;
  /** A retry that fails moves it on. */
  readonly parkedAt: Date;
}

const storable = (cause: string) => cause.slice(0, MAX_CAUSE_LENGTH).replaceAll('\0', '\uFFFD');
const textOf = (message: Uint8Array) => Buffer.from(message).toString();

/** The messages that one service could not handle. */
export class ParkedRepository {
  readonly #table: string;

  constructor(
    private readonly sql: Sql,
    schema: string,
  ) {
    this.#table = `${schema}.parked`;
  }

  /** Nothing, if the same message is there already. */
  async add(topic: string, value: string, cause: string): Promise<{ digest: string; cause: string } | undefined> {
    const [added] = await this.sql.query<{ digest: string; cause: string }>(
      `INSERT INTO ${this.#table} (digest, topic, message, cause) VALUES ($1, $2, $3, $4)
       ON CONFLICT DO NOTHING RETURNING digest, cause`,
      [createHash('sha256').update(value).digest('hex'), topic, Buffer.from(value), storable(cause)],
    );
    return added;
  }

  /** The time always changes, whatever the clock does: that is how `croupier parked retry` learns of the failure. */
  async failAgain(digest: string, cause: string): Promise<{ digest: string; cause: string } | undefined> {
    const [changed] = await this.sql.query<{ digest: string; cause: string }>(
      `UPDATE ${this.#table} SET cause = $2, parked_at = greatest(now(), parked_at + interval '1 millisecond')
       WHERE digest = $1 RETURNING digest, cause`,
      [digest, storable(cause)],
    );
    return changed;
  }

  async remove(digest: string): Promise<void> {
    await this.sql.query(`DELETE FROM ${this.#table} WHERE digest = $1`, [digest]);
  }

  async message(digest: string): Promise<string | undefined> {
    const text = `SELECT message FROM ${this.#table} WHERE digest = $1`;
    const [row] = await this.sql.query<{ message: Uint8Array }>(text, [digest]);
    return row && textOf(row.message);
  }

  async count(): Promise<number> {
    return (await this.sql.query<{ count: number }>(`SELECT count(*) FROM ${this.#table}`))[0]?.count ?? 0;
  }

  stillThere(digests: string[]): Promise<Parked[]> {
    const text = `SELECT digest, cause, parked_at AS "parkedAt" FROM ${this.#table} WHERE digest = ANY($1)`;
    return this.sql.query<Parked>(text, [digests]);
  }

  /** Oldest first. Only the chosen rows' messages are read. */
  async page({ digest, after, limit }: QueryInput<'parked'>): Promise<QueryOutputs['parked']> {
    const place = `(${isoText('parked_at')} || '_' || digest) COLLATE "C"`;
    const rows = await this.sql.query<{ digest: string; cause: string; parkedAt: string }>(
      `SELECT digest, cause, ${isoText('parked_at')} AS "parkedAt" FROM ${this.#table}
       WHERE ($1::text IS NULL OR digest = $1) AND ${place} > $2 ORDER BY ${place} LIMIT $3`,
      [digest ?? null, after ?? '', limit],
    );
    const page = [];
    for (const row of rows) page.push({ ...row, ...cluesIn((await this.message(row.digest)) ?? '') });
    return page;
  }

  async all(): Promise<Parked[]> {
    const found: Parked[] = [];
    for (;;) {
      const page = await this.sql.query<Parked & { message: Uint8Array }>(
        `SELECT digest, cause, parked_at AS "parkedAt", message FROM ${this.#table}
         WHERE digest > $1 ORDER BY digest LIMIT ${PAGE_SIZE}`,
        [found.at(-1)?.digest ?? ''],
      );
      found.push(...page.map(({ message, ...row }) => ({ ...row, ...cluesIn(textOf(message)) })));
      if (page.length < PAGE_SIZE) return found;
    }
  }
}
