import { log, messageOf } from '@croupier/platform';
import pg from 'pg';
import { Database } from './database.js';

export const POOL_SIZE = 10;
const SILENCE_MS = 5_000;

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** Raises a server default that would acknowledge a commit too early, and leaves a stricter one alone. */
const COMMIT_SYNCHRONOUSLY = `
  SELECT set_config('synchronous_commit', 'on', false)
  WHERE current_setting('synchronous_commit') IN ('off', 'local')`;

/** `statementLimitMs` is 0 for no limit, as migrations need. */
export function connectPostgres(url: string, statementLimitMs = 30_000): Database {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'croupier',
    types,
    max: POOL_SIZE,
    keepAlive: true,
    keepAliveInitialDelayMillis: SILENCE_MS,
    connectionTimeoutMillis: 5_000,
    statement_timeout: statementLimitMs,
    // A server that has vanished in a failover enforces no limit, and closes no connection.
    query_timeout: statementLimitMs && statementLimitMs + SILENCE_MS,
    // A frozen replica must not hold its players' locks for long.
    idle_in_transaction_session_timeout: 10_000,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits this, whatever its types say
    onConnect: async (client) => {
      client.on('error', (error) => log.warn({ cause: messageOf(error) }, 'a PostgreSQL connection failed'));
      await client.query(COMMIT_SYNCHRONOUSLY);
    },
  });
  // The client has logged it. Without a listener here, the failure of an idle connection would end the process.
  pool.on('error', () => undefined);

  return new Database({
    async borrow() {
      const client = await pool.connect();
      return {
        query: async <Row>(text: string, values?: unknown[]) => (await client.query(text, values)).rows as Row[],
        release: (broken) => client.release(broken),
      };
    },
    close: () => pool.end(),
  });
}
