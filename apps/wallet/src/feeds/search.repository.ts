import {
  DEFAULT_BRAND,
  MAX_SEARCH_HITS,
  playerWithKey,
  type QueryInput,
  type SearchHit,
  spellingsOf,
  type WalletEvent,
} from '@croupier/contracts';
import { Database, EventStore } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { ACCEPTED, IS_TRANSACTION, IS_TRANSFER } from '../ledger/entries.sql.js';
import { brandIn, brandsFor } from './brands.sql.js';

const OF_BRAND = `${brandIn('stream')} = coalesce($1, ${brandIn('stream')})`;

/** The start of a UUID, from the 8 digits that the screens show. */
const ID_START = /^[0-9a-f]{8}(-?[0-9a-f]){0,24}-?$/;

const PLAYERS = `
  SELECT player_id FROM unnest(${brandsFor('$1')}) brand,
    LATERAL (SELECT CASE brand WHEN '${DEFAULT_BRAND}' THEN $2 ELSE brand || chr(31) || $2 END AS key) wanted,
    LATERAL (
      SELECT DISTINCT player_id FROM wallet.accounts WHERE ${brandIn('player_id')} = brand
        AND player_id BETWEEN key AND key || chr(1114111) ORDER BY 1 LIMIT ${MAX_SEARCH_HITS}
    ) found
  ORDER BY player_id = key DESC, player_id LIMIT ${MAX_SEARCH_HITS}`;

/** Every look-up is by an index. */
@Injectable()
export class SearchRepository {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore<WalletEvent>,
  ) {}

  async search({ q, brand }: QueryInput<'search'>): Promise<SearchHit[]> {
    const { bare, quoted } = spellingsOf(q);
    const digits = ID_START.test(q.toLowerCase()) ? q.toLowerCase().replaceAll('-', '') : undefined;
    const isNamed = `(${ACCEPTED} OR type = 'croupier.bet.refused.v1' OR ${IS_TRANSFER} OR ${IS_TRANSACTION})`;
    // Unlike a plain query, a batch is planned to look rows up by key, which a LIMIT could talk the planner out of.
    return this.database.batch(async (sql) => {
      const find = (where: string, ...values: string[]) =>
        this.store.select(sql, `${where} AND ${OF_BRAND} LIMIT ${MAX_SEARCH_HITS}`, brand ?? null, ...values);
      const [players, ...events] = await Promise.all([
        sql.query<{ player_id: string }>(PLAYERS, [brand ?? null, q]),
        digits
          ? find(`ref BETWEEN $2::uuid AND $3::uuid AND ${isNamed}`, digits.padEnd(32, '0'), digits.padEnd(32, 'f'))
          : [],
        find(`${IS_TRANSFER} AND data->>'reference' IN ($2, $3)`, bare, quoted),
        find(`${IS_TRANSACTION} AND data->>'walletId' = $2`, q),
      ]);
      return [
        ...[...new Map(events.flat().map((event) => [event.id, event])).values()].flatMap(hitOf),
        ...players.map(({ player_id: key }): SearchHit => {
          const player = playerWithKey(key);
          return { kind: 'player', id: player.playerId, ...player };
        }),
      ];
    });
  }
}

function hitOf({ subject, time, data }: WalletEvent): SearchHit | [] {
  if (!('amount' in data)) return [];
  const { amount, currency } = data;
  const common = {
    ...playerWithKey(subject),
    amount,
    currency,
    time,
    ...('problem' in data && { refused: true as const }),
  } as const;
  if ('transferId' in data)
    return { kind: 'transfer', id: data.transferId, ...common, detail: data.direction, reference: data.reference };
  if ('transactionId' in data) {
    const { transactionId: id, kind: detail, walletId: reference, roundId, game } = data;
    return { kind: 'transaction', id, ...common, detail, reference, roundId, game };
  }
  return 'game' in data ? { kind: 'round', id: data.roundId, ...common, roundId: data.roundId, game: data.game } : [];
}
