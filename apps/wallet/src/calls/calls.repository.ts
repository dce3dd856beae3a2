import { playerWithKey, type QueryInput, type WalletCall, type WalletHealth } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import { BulkStatement, Database, isoText } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import type { Call, StoredCall } from './call.js';
import { CALL_COLUMNS, callOf, type CallRow, deleteCalls, LEASE } from './calls.sql.js';

export interface Failure {
  readonly id: string;
  readonly cause: string;
  readonly isRefused: boolean;
}

/** From a second to a minute. A call that was refused is still offered, every five minutes. */
const failures = new BulkStatement<Failure>(
  {
    id: ['uuid', ({ id }) => id],
    cause: ['text', ({ cause }) => cause],
    is_refused: ['boolean', (row) => row.isRefused],
  },
  (given) => `
    UPDATE wallet.calls call SET cause = given.cause, is_refused = given.is_refused,
      due_at = now() + interval '1 second' * CASE WHEN given.is_refused THEN 300 ELSE least(60, 2 ^ least(attempts, 6)) END
    FROM ${given} WHERE call.id = given.id`,
);

/** A lease or a wait that ends later than this was set by a clock that has since gone back. */
const IS_DUE = `(due_at <= now() OR due_at > now() + interval '6 minutes')`;

const IS_FAILING = 'due_at IS NOT NULL AND cause IS NOT NULL';

const SHOWN = `call, attempts, cause, is_refused AS "isRefused",
  ${isoText('created_at')} AS "createdAt", ${isoText('due_at')} AS "nextAttemptAt"`;

type ShownRow = Pick<WalletCall, 'attempts' | 'cause' | 'createdAt' | 'nextAttemptAt'> & {
  call: Call;
  isRefused: boolean;
};

/** The calls that are under way or overdue, off the bet path. */
@Injectable()
export class CallsRepository {
  constructor(private readonly database: Database) {}

  async brandsWithDueCalls(): Promise<string[]> {
    const rows = await this.database.query<{ brand: string }>(
      `SELECT DISTINCT brand FROM wallet.calls WHERE ${IS_DUE}`,
    );
    return rows.map(({ brand }) => brand);
  }

  /** The attempt is counted before it is made, so that whoever records a refusal knows of it. */
  async lease(brand: string, limit: number): Promise<StoredCall[]> {
    const rows = await this.database.query<CallRow>(
      `UPDATE wallet.calls SET attempts = attempts + 1, due_at = now() + ${LEASE} WHERE id = ANY(ARRAY(
         SELECT id FROM wallet.calls WHERE brand = $1 AND ${IS_DUE} ORDER BY due_at LIMIT $2 FOR UPDATE SKIP LOCKED))
       RETURNING ${CALL_COLUMNS}`,
      [brand, limit],
    );
    return rows.map(callOf);
  }

  putOff(failed: readonly Failure[]): Promise<void> {
    return failures.write(this.database, failed);
  }

  remove(ids: readonly string[]): Promise<void> {
    return deleteCalls(this.database, ids);
  }

  async failing({ brand, after = '', limit }: QueryInput<'walletCalls'>): Promise<WalletCall[]> {
    const rows = await this.database.query<ShownRow>(
      `SELECT ${SHOWN} FROM wallet.calls, concat_ws(' ', ${isoText('created_at')}, id) place
       WHERE ${IS_FAILING} AND ($1::text IS NULL OR brand = $1) AND place COLLATE "C" > $2
       ORDER BY place COLLATE "C" LIMIT $3`,
      [brand ?? null, after, limit],
    );
    return rows.map(showCall);
  }

  health(brand?: string): Promise<WalletHealth[]> {
    return this.database.query<WalletHealth>(
      `SELECT brand, count(*) FILTER (WHERE NOT is_refused) AS retrying, count(*) FILTER (WHERE is_refused) AS refused,
         ${isoText('min(created_at)')} AS "oldestAt"
       FROM wallet.calls WHERE ${IS_FAILING} AND ($1::text IS NULL OR brand = $1) GROUP BY brand ORDER BY brand`,
      [brand ?? null],
    );
  }

  async makeDue({ id, brand }: QueryInput<'retryCall'>): Promise<WalletCall | null> {
    const [row] = await this.database.query<ShownRow>(
      `UPDATE wallet.calls SET due_at = now() WHERE id = $1 AND ($2::text IS NULL OR brand = $2) AND ${IS_FAILING}
       RETURNING ${SHOWN}`,
      [id, brand ?? null],
    );
    return row ? showCall(row) : null;
  }
}

/** It only tells the wallet that a round is over. */
export const isClose = ({ request }: Call) => request.kind === 'credit' && unitsOf(request.amount) === 0n;

function showCall({ call, isRefused, attempts, ...row }: ShownRow): WalletCall {
  const { request, freeRoundsId } = call;
  const { id, kind, amount, currency, game } = request;
  return {
    ...{ id, ...playerWithKey(call.playerId) },
    kind: isClose(call) ? 'close' : kind === 'free-total' ? 'credit' : kind,
    ...{ amount, currency, roundId: 'roundId' in request ? request.roundId : undefined, game, freeRoundsId },
    ...{ status: isRefused ? 'refused' : 'retrying', attempts: attempts + 1, ...row },
  };
}
