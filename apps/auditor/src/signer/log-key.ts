import { FIRST_SHARD } from '@croupier/contracts';
import {
  firstOriginOf,
  Frontier,
  hexToBytes,
  isOriginOfShard,
  type NoteKey,
  NoteSigner,
  openCheckpoint,
  originAfter,
  readCheckpoint,
  shardOrigin,
  signCheckpoint,
} from '@croupier/fairness';
import { Settings } from '@croupier/settings';
import { Database, type Sql } from '@croupier/storage';
import { log } from '@croupier/telemetry';
import type { Provider } from '@nestjs/common';
import { randomBytes } from 'node:crypto';

type Secrets = readonly [string, ...string[]];

/** The key that signs, and those that it has replaced. The log keeps its name through a change of key. */
export class LogKey extends NoteSigner {
  /** Those whose checkpoint the auditor will go on from. */
  readonly accepted: NoteKey[];

  constructor([current, ...earlier]: Secrets, origin: string | undefined) {
    super(hexToBytes(current), origin);
    this.accepted = [this.key, ...earlier.map((secret) => new NoteSigner(hexToBytes(secret), this.key.name).key)];
  }
}

/** Has the next auditor that starts go on under a new origin. It takes no key, and twice is the same as once. */
export async function markLostWrites(auditDatabase: Sql): Promise<void> {
  await auditDatabase.query('INSERT INTO audit.lost_writes DEFAULT VALUES ON CONFLICT DO NOTHING');
}

/** Begins the log if there is none, and gives it a new origin if it has lost writes, before anything is served. */
async function openLog(sql: Sql, secrets: Secrets, topOrigin: string | undefined, shard: number): Promise<LogKey> {
  const top = new LogKey(secrets, topOrigin);
  const first = shard === FIRST_SHARD ? top : new LogKey(secrets, shardOrigin(top.key.name, shard));
  const empty = { size: 0, root: new Frontier().root, completeAt: new Date(0).toISOString() };
  await sql.query(
    `INSERT INTO audit.head (size, note, key, frontier, cursors) VALUES (0, $1, $2, '', '{}') ON CONFLICT DO NOTHING`,
    [signCheckpoint(empty, first), first.key.toString()],
  );
  const [{ note } = { note: '' }] = await sql.query<{ note: string }>('SELECT note FROM audit.head FOR UPDATE');
  const from = readCheckpoint(note)?.origin ?? first.key.name;
  const isOwn =
    topOrigin === undefined
      ? shard === FIRST_SHARD || isOriginOfShard(from, shard)
      : first.key.name === firstOriginOf(from);
  const stored = isOwn ? new LogKey(secrets, from) : first;
  const checkpoint = stored.accepted.map((key) => openCheckpoint(note, key)).find(Boolean);
  // The signer refuses a checkpoint that is not its own, and says why.
  if (!checkpoint || (await sql.query('DELETE FROM audit.lost_writes RETURNING only_row')).length === 0) return stored;

  const next = new LogKey(secrets, originAfter({ from, size: checkpoint.size }, randomBytes(4).toString('hex')));
  const key = next.key.toString();
  await sql.query('UPDATE audit.head SET note = $1, key = $2, signer = NULL', [signCheckpoint(checkpoint, next), key]);
  const advice = shard === FIRST_SHARD ? ': give this key to its witnesses' : '';
  log.warn({ key }, `after lost writes the log goes on under a new origin${advice}`);
  return next;
}

export const logKeyProvider: Provider = {
  provide: LogKey,
  inject: [Settings, Database],
  useFactory: (settings: Settings, database: Database) =>
    database.batch((sql) =>
      openLog(
        sql,
        settings.get('CROUPIER_SIGNING_KEY'),
        settings.get('CROUPIER_LOG_ORIGIN'),
        settings.get('CROUPIER_SHARD'),
      ),
    ),
};
