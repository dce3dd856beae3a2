import type { QueryInput } from '@croupier/contracts';
import { brandIn, NO_GUEST } from '../feeds/brands.sql.js';
import type { Condition } from '../feeds/find-events.js';
import { ACCEPTED, SETTLED } from '../ledger/entries.sql.js';
import { ALL_IN_PLAY, inPlayOf } from './in-play.sql.js';

/** As the indexes `bets_by_game` and `voids_by_player` write them, for a packed event or another. */
const GAME = `coalesce(data->>0, data->>'game')`;
const OUTCOME = `coalesce(data->>2, data->>'outcome')`;

const outcomeOf = (bet: string) => `(SELECT ${OUTCOME} FROM wallet.events WHERE ref = ${bet}.ref AND ${SETTLED})`;

/** The most bets that one page looks through, as it must for a game or a status among all players. */
export const MAX_SCANNED = 10_000;

/** The planner has no statistics on those indexes, and left to itself may read and sort a whole history. */
export const IN_INDEX_ORDER = `SELECT ${['enable_seqscan', 'enable_bitmapscan', 'enable_sort']
  .map((name) => `set_config('${name}', 'off', true)`)
  .join(', ')}`;

export type BetRow = { position: number; ref: string; wanted: boolean | null; scanned: number };

const allOf = (...conditions: (string | false | undefined)[]) => conditions.filter(Boolean).join(' AND ') || 'true';

/**
 * The SQL for a page's bets and one more, newest first. The last bet that it looks through is a row even if it is not
 * wanted. The wallet cannot tell an open round from a pending one, so either status gives all in play.
 */
export function historyQuery(query: QueryInput<'stakes'>): [string, unknown[]] {
  const { brand, playerId, game, status, from, to, after, limit } = query;
  const values: unknown[] = [];
  const given = (value: unknown, type = 'text') => `$${values.push(value)}::${type}`;
  const [player, ofGame, cursor] = [playerId && given(playerId), game && given(game), after && given(after, 'bigint')];
  const cursorTime = `(SELECT time FROM wallet.events WHERE position = ${cursor})`;
  const inPlay = status === 'open' || status === 'pending';

  const stakesInPlay = player ? inPlayOf(player) : ALL_IN_PLAY;
  const few = inPlay ? stakesInPlay : status === 'void' && player ? voidsOf(player) : undefined;
  // `OFFSET 0` keeps the planner from looking for a few rounds among all bets.
  const source = few ? `(SELECT * FROM wallet.events WHERE ref = ANY(ARRAY(${few})) OFFSET 0) few` : 'wallet.events';
  const keys = few || !player ? [] : [['stream', player], ...(ofGame ? [[GAME, ofGame]] : [])];
  // As ranges, the hashes count in the order, which only their own index can then give.
  const order = [...keys.map(([column]) => `hashtext(${column})`), 'time', 'position'].map((by) => `${by} DESC`).join();
  const scanned = allOf(
    ACCEPTED,
    ...keys.map(([column, value]) => `hashtext(${column}) BETWEEN hashtext(${value}) AND hashtext(${value})`),
    from && `time >= ${given(new Date(from), 'timestamptz')}`,
    to && `time < ${given(new Date(to), 'timestamptz')}`,
    cursor && `time <= ${cursorTime} AND (time < ${cursorTime} OR position < ${cursor})`,
  );
  // Two names can share a hash.
  const wanted = allOf(
    player ? `stream = ${player}` : brand ? `${brandIn('stream')} = ${given(brand)}` : NO_GUEST,
    ofGame && `${GAME} = ${ofGame}`,
    status && !inPlay && `${given(status)} = ${outcomeOf('bet')}`,
  );
  // The outer queries take the rows as they come. Ordering them again would read all before giving the first.
  const text = `SELECT position, ref, wanted, scanned FROM (
     SELECT *, ${wanted} AS wanted FROM (
       SELECT *, row_number() OVER (ROWS CURRENT ROW) AS scanned FROM (
         SELECT * FROM ${source} WHERE ${scanned} ORDER BY ${order} LIMIT ${MAX_SCANNED}
       ) ordered
     ) bet
   ) bets WHERE wanted OR scanned = ${MAX_SCANNED} LIMIT ${given(limit + 1, 'integer')}`;
  return [text, values];
}

/** The bets of a game, or with an outcome, for a search among a brand's events. */
export function betsLike({ game, status }: QueryInput<'stakes'>): Condition {
  const where = `${ACCEPTED} AND ($4::text IS NULL OR ${GAME} = $4) AND ($5::text IS NULL OR $5 = ${outcomeOf('event')})`;
  return { where, values: [game, status] };
}

function voidsOf(player: string): string {
  return `SELECT ref FROM wallet.events
    WHERE ${SETTLED} AND ${OUTCOME} = 'void' AND hashtext(stream) = hashtext(${player})`;
}
