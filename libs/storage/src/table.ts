import type { Sql } from './database.js';

type Value = string | number | bigint | boolean | null | undefined;
type ColumnType =
  'text' | 'uuid' | 'integer' | 'bigint' | 'numeric' | 'boolean' | 'timestamptz' | 'json' | 'jsonb' | 'date' | 'bytea';
type Columns<Row> = Record<string, readonly [type: ColumnType, read: (row: Row) => Value]>;

/** Writes any number of rows in one statement, with one array for each column. */
export class Table<Row> {
  readonly #readers: ((row: Row) => Value)[];
  readonly #insert: string;

  /** `onConflict` is the statement's ON CONFLICT clause, if it has one. */
  constructor(name: string, columns: Columns<Row>, onConflict = '') {
    const arrays = Object.values(columns).map(([type], i) => `$${i + 1}::text::${type}[]`);
    this.#readers = Object.values(columns).map(([, read]) => read);
    this.#insert = `
      INSERT INTO ${name} (${Object.keys(columns).join(', ')})
      SELECT * FROM unnest(${arrays.join(', ')}) ${onConflict}`;
  }

  async write(sql: Sql, rows: readonly Row[]): Promise<void> {
    if (rows.length === 0) return;
    const arrays = this.#readers.map((read) => `{${rows.map((row) => element(read(row))).join(',')}}`);
    await sql.query(this.#insert, arrays);
  }
}

/** An ON CONFLICT clause that replaces the given columns of the row that has the same key. */
export function replacing(key: string, columns: string[]): string {
  return `ON CONFLICT (${key}) DO UPDATE SET ${columns.map((name) => `${name} = excluded.${name}`).join(', ')}`;
}

/** PostgreSQL manual, "Array Input and Output Syntax". The two drivers disagree on arrays of json, so we write them. */
function element(value: Value): string {
  if (value === null || value === undefined) return 'NULL';
  return typeof value === 'string' ? `"${value.replaceAll('\\', '\\\\').replaceAll('"', '\\"')}"` : String(value);
}
