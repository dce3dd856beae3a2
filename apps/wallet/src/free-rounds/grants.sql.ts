import type { WalletEvent, WalletMessage } from '@croupier/contracts';
import { BulkInsert, isoText, type Projection, replacing, type Sql } from '@croupier/storage';
import { ACCEPTED, SETTLED } from '../ledger/entries.sql.js';
import type { GrantState } from './grants.js';

/** As the index `live_grants` is defined. */
const IS_LIVE = '(end_reason IS NULL OR open > 0)';

export async function selectGrants(sql: Sql, where: string, ...values: unknown[]): Promise<GrantState[]> {
  const rows = await sql.query<Omit<GrantState, 'won'> & { won: string }>(
    `SELECT player_id AS "playerId", terms, ${isoText('granted_at')} AS "grantedAt", version, used, open, won,
       end_reason AS "endReason", forfeits, wallet_token AS "walletToken" FROM wallet.grants WHERE ${where}`,
    values,
  );
  return rows.map((row) => ({ ...row, won: BigInt(row.won) }));
}

/** Those that a batch names, and the live ones of players who are given another, or whose winnings may be held here. */
export async function loadGrants(
  sql: Sql,
  messages: readonly WalletMessage[],
  earlier: readonly WalletEvent[],
  ofBrands: readonly string[],
): Promise<GrantState[]> {
  const parts = messages.map((message) =>
    'bet' in message ? message.bet : 'grant' in message ? message.grant : message,
  );
  const ids = [...parts, ...earlier.map(({ data }) => data)].flatMap((part) =>
    'freeRoundsId' in part ? (part.freeRoundsId ?? []) : [],
  );
  const players = [...ofBrands, ...messages.flatMap((message) => ('grant' in message ? message.playerId : []))];
  if (ids.length + players.length === 0) return [];
  return selectGrants(sql, `id = ANY($1::uuid[]) OR (player_id = ANY($2) AND ${IS_LIVE})`, ids, players);
}

export const grantsTable = new BulkInsert<GrantState>(
  'wallet.grants',
  {
    id: ['uuid', ({ terms }) => terms.freeRoundsId],
    player_id: ['text', ({ playerId }) => playerId],
    version: ['bigint', ({ version }) => version],
    granted_at: ['timestamptz', ({ grantedAt }) => grantedAt],
    expires_at: ['timestamptz', ({ terms }) => terms.expiresAt],
    terms: ['jsonb', ({ terms }) => terms],
    used: ['integer', ({ used }) => used],
    open: ['integer', ({ open }) => open],
    won: ['numeric', ({ won }) => won],
    end_reason: ['text', ({ endReason }) => endReason],
    forfeits: ['boolean', ({ forfeits }) => forfeits],
    wallet_token: ['text', ({ walletToken }) => walletToken],
  },
  replacing('id', ['used', 'open', 'won', 'end_reason', 'forfeits']),
);

const GRANTED = `type = 'croupier.free-rounds.granted.v1'`;
const ENDED = `type = 'croupier.free-rounds.ended.v1'`;
const count = (condition: string) => `count(*) FILTER (WHERE ${condition})`;

/** An event that names a grant is never packed. */
export const grantsProjection: Projection = {
  table: 'wallet.grants',
  key: ['id'],
  columns: 'player_id version granted_at expires_at terms used open won end_reason forfeits'.split(' '),
  fromEvents: `
    SELECT (data->>'freeRoundsId')::uuid AS id, min(stream) AS player_id,
      min(version) FILTER (WHERE ${GRANTED}) AS version, min(time) FILTER (WHERE ${GRANTED}) AS granted_at,
      (min(data->>'expiresAt'))::timestamptz AS expires_at, (min(data::text) FILTER (WHERE ${GRANTED}))::jsonb AS terms,
      (${count(ACCEPTED)} - ${count(`data->>'outcome' = 'void'`)})::integer AS used,
      (${count(ACCEPTED)} - ${count(SETTLED)})::integer AS open,
      coalesce(sum(replace(data->>'payout', '.', '')::numeric), 0) AS won,
      min(data->>'reason') FILTER (WHERE ${ENDED}) AS end_reason, bool_or(data->'forfeits' IS NOT NULL) AS forfeits
    FROM wallet.events WHERE (${[GRANTED, ENDED, ACCEPTED, SETTLED].join(' OR ')}) AND data->'freeRoundsId' IS NOT NULL
    GROUP BY 1`,
};
