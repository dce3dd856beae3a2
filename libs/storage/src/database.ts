import { codeOf, messageOf, TransientError } from '@croupier/platform';

export interface Sql {
  /** `bigint` columns come back as numbers, `numeric` as text, `timestamptz` as dates and `json` parsed. */
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

export interface Connection extends Sql {
  /** A broken connection may be in mid-transaction, and is never lent again in that state. */
  release(broken?: boolean): void;
}

export interface ConnectionPool {
  borrow(): Promise<Connection>;
  close(): Promise<void>;
}

const UNIQUE_VIOLATION = '23505';
const MAX_ATTEMPTS = 5;

/** SQLSTATE classes: connection, login, deadlock, grants, resources, lock wait, shutdown or timeout, I/O, failover. */
const TRANSIENT_STATE = /^(08|28|40|42501|53|55P03|57|58|25P0[34]|25006)/;

export class Database implements Sql {
  constructor(private readonly pool: ConnectionPool) {}

  query<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.withConnection((sql) => sql.query<Row>(text, values));
  }

  /**
   * Runs `work` in one transaction. A unique violation means that another replica wrote first, so `work` runs again
   * on what that replica wrote; it must have no effect but through `sql`.
   */
  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.withConnection((sql) => inTransaction(sql, work));
      } catch (error) {
        if (codeOf(error) !== UNIQUE_VIOLATION || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  async withConnection<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const connection = await this.pool.borrow().catch((error: unknown) => {
      throw transient(error);
    });
    const query = <Row>(text: string, values?: unknown[]) =>
      connection.query<Row>(text, values).catch((error: unknown) => {
        throw isTransient(error) ? transient(error) : error;
      });
    let broken = false;
    try {
      return await work({ query });
    } catch (error) {
      broken = error instanceof TransientError;
      throw error;
    } finally {
      connection.release(broken);
    }
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}

async function inTransaction<Result>(sql: Sql, work: (sql: Sql) => Promise<Result>): Promise<Result> {
  // A read that follows a lock must see what the lock's last holder wrote, whatever the server's default level.
  await sql.query('BEGIN ISOLATION LEVEL READ COMMITTED');
  try {
    const result = await work(sql);
    await sql.query('COMMIT');
    return result;
  } catch (error) {
    // After a transient failure the pool drops the connection, which may be past answering.
    if (!(error instanceof TransientError)) await sql.query('ROLLBACK').catch(() => undefined);
    throw error;
  }
}

/** An error with no severity is not the server's verdict on a statement: the connection failed. */
function isTransient(error: unknown): boolean {
  const fromServer = typeof error === 'object' && error !== null && 'severity' in error;
  return !fromServer || TRANSIENT_STATE.test(codeOf(error) ?? '');
}

function transient(error: unknown): TransientError {
  return new TransientError(`PostgreSQL: ${messageOf(error)}`);
}
