/** The bet path's reads and writes of wallet.calls. */
import { brandOf } from '@croupier/contracts';
import { BulkStatement, type Sql } from '@croupier/storage';
import type { Call, Calls, StoredCall } from './call.js';

/** How long a call is left to the process that sends it. A debit's outlasts its attempts, so that none can follow its rollback. */
export const LEASE = `CASE WHEN is_debit THEN interval '50 seconds' ELSE interval '10 seconds' END`;

export const CALL_COLUMNS = 'call, attempts, due_at IS NULL AS "isConfirmed"';

export interface CallRow {
  call: Call;
  attempts: number;
  isConfirmed: boolean;
}

export const callOf = ({ call, attempts, isConfirmed }: CallRow): StoredCall => ({ ...call, attempts, isConfirmed });

const callsTable = new BulkStatement<StoredCall>(
  {
    id: ['uuid', ({ request }) => request.id],
    player_id: ['text', ({ playerId }) => playerId],
    brand: ['text', ({ playerId }) => brandOf(playerId)],
    call: ['json', (call) => ({ ...call, attempts: undefined, isConfirmed: undefined })],
    attempts: ['integer', ({ attempts }) => attempts],
    is_debit: ['boolean', ({ request }) => request.kind === 'debit'],
    is_confirmed: ['boolean', ({ isConfirmed }) => isConfirmed ?? false],
  },
  (given) => `
    INSERT INTO wallet.calls (id, player_id, brand, call, attempts, is_debit, due_at)
    SELECT id, player_id, brand, call, attempts, is_debit, CASE WHEN NOT is_confirmed THEN now() + ${LEASE} END FROM ${given}
    ON CONFLICT (id) DO UPDATE SET call = excluded.call, attempts = excluded.attempts, due_at = excluded.due_at`,
);

export async function loadCalls(sql: Sql, players: readonly string[]): Promise<StoredCall[]> {
  const text = `SELECT ${CALL_COLUMNS} FROM wallet.calls WHERE player_id = ANY($1)`;
  return (await sql.query<CallRow>(text, [players])).map(callOf);
}

export async function saveCalls(sql: Sql, { changed, removed }: Calls): Promise<void> {
  await Promise.all([callsTable.write(sql, [...changed.values()]), deleteCalls(sql, [...removed])]);
}

export async function deleteCalls(sql: Sql, ids: readonly string[]): Promise<void> {
  if (ids.length > 0) await sql.query('DELETE FROM wallet.calls WHERE id = ANY($1::uuid[])', [ids]);
}
