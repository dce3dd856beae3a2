import {
  brandOf,
  type Grouping,
  PAGE_PLAYERS,
  playerWithKey,
  type QueryInput,
  type QueryOutputs,
  type RatesSince,
  type SumRow,
} from '@croupier/contracts';
import { formatAmount, type RateTable, withRates } from '@croupier/money';
import { Database, isoText } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { brandIn, brandsFor } from '../feeds/brands.sql.js';
import { eventsBetween } from '../feeds/landmarks.sql.js';
import { IS_RATES, REPORTED_UP_TO } from '../ledger/entries.sql.js';
import { FIGURE_COLUMNS, FIGURE_TOTALS, figuresOf, QUARTER_MS, RATES_SINCE, reportedWhere } from './sums.sql.js';

const DAY_MS = 86_400_000;
/** The most players that one page looks through for those who were active. */
const MAX_PLAYERS_SCANNED = 5_000;

const GROUPS = { currency: `''::text`, game: 'game', brand: 'brand', player: 'player_id' };
const FILTER = 'brand = coalesce($1, brand) AND currency = coalesce($2, currency)';

const iso = (ms: number) => new Date(ms).toISOString();

type WinRow = Omit<QueryOutputs['wins'][number], 'brand'> & { decimals: number };

/** This shard's part of the reports. The gateway adds the shards up, and alone knows of time zones and conversion. */
@Injectable()
export class ReportsRepository {
  constructor(private readonly database: Database) {}

  async extent(): Promise<QueryOutputs['summed']['extent']> {
    const [row] = await this.database.query<Record<'first' | 'last', Date | null>>(
      'SELECT min(start) AS first, max(start) AS last FROM wallet.daily',
    );
    return row?.first && row.last ? [row.first.getTime(), row.last.getTime() + DAY_MS] : null;
  }

  sums({ bounds, withEarlier, ...grouping }: QueryInput<'sums'>): Promise<SumRow[]> {
    return this.#total(grouping, bounds, withEarlier);
  }

  /** Whole quarter hours come from the sums, less what they have gained since `upTo`, and the rest from its events. */
  books({ asOf, upTo, ...grouping }: QueryInput<'books'>): Promise<SumRow[]> {
    const quarter = Math.floor(Date.parse(asOf) / QUARTER_MS) * QUARTER_MS;
    const ofPlayers = grouping.players ? 'stream = ANY($4::text[])' : 'true';
    const gained = reportedWhere(
      `position BETWEEN $7::bigint + 1 AND ${REPORTED_UP_TO} AND time < $8 AND ${ofPlayers}`,
    );
    const rest = reportedWhere(
      `position <= $7 AND $8::timestamptz < $9 AND ${eventsBetween('$8', '$9')} AND ${ofPlayers}`,
    );
    const sources = [figuresOf(gained, undefined, -1), figuresOf(rest)];
    return this.#total(grouping, [quarter], true, { sources, values: [upTo, iso(quarter), asOf] });
  }

  async playerKeys({ brand, after, active }: QueryInput<'playerKeys'>): Promise<QueryOutputs['playerKeys']> {
    const ofAccount = brandIn('player_id');
    const rows = await this.database.query<{ key: string; wanted: boolean; scanned: number }>(
      `SELECT * FROM (
         SELECT key, row_number() OVER (ROWS CURRENT ROW) AS scanned, $4::timestamptz IS NULL OR coalesce((
           SELECT true FROM wallet.player_slots WHERE player_id = key AND start >= $4 AND start < $5 LIMIT 1
         ), false) AS wanted FROM (
           SELECT DISTINCT ${ofAccount}, player_id AS key FROM wallet.accounts
           WHERE (${ofAccount}, player_id) > ($2, $3) AND ($1::text IS NULL OR ${ofAccount} = $1)
           ORDER BY 1, 2 LIMIT ${MAX_PLAYERS_SCANNED}
         ) ordered
       ) players WHERE wanted OR scanned = ${MAX_PLAYERS_SCANNED} LIMIT ${PAGE_PLAYERS}`,
      [
        brand ?? null,
        after === undefined ? (brand ?? '') : brandOf(after),
        after ?? '',
        ...(active?.map(iso) ?? [null, null]),
      ],
    );
    const last = rows.at(-1);
    const isCut = rows.length === PAGE_PLAYERS || last?.scanned === MAX_PLAYERS_SCANNED;
    return { keys: rows.flatMap(({ key, wanted }) => (wanted ? key : [])), reached: last && isCut ? last.key : null };
  }

  playerCounts({ brand, currency, bounds }: QueryInput<'playerCounts'>): Promise<QueryOutputs['playerCounts']> {
    return this.database.query(
      `SELECT span, count(*) AS players FROM (
         SELECT DISTINCT width_bucket(start, $3::timestamptz[]) AS span, player_id FROM wallet.player_slots
         WHERE brand = ANY(${brandsFor('$1')}) AND start >= $4 AND start < $5
           AND currency = coalesce($2, currency) AND rounds + free_rounds > 0
       ) seen GROUP BY span`,
      [brand ?? null, currency ?? null, bounds.map(iso), iso(Math.min(...bounds)), iso(Math.max(...bounds))],
    );
  }

  async wins({ brand, currency, from, to, limit }: QueryInput<'wins'>): Promise<QueryOutputs['wins']> {
    const rows = await this.database.query<WinRow>(
      `SELECT round_id AS "roundId", player_id AS "playerId", game, currency, stake, payout, decimals,
         ${isoText('time')} AS "settledAt"
       FROM (
         SELECT *, row_number() OVER (PARTITION BY currency ORDER BY payout DESC, position) AS place FROM wallet.wins
         WHERE ${FILTER} AND start >= $3 AND start < $4
       ) ranked JOIN wallet.currencies ON code = currency WHERE place <= $5`,
      [brand ?? null, currency ?? null, iso(from), iso(to), limit],
    );
    return rows.map(({ playerId, stake, payout, decimals, ...win }) => ({
      ...win,
      ...playerWithKey(playerId),
      stake: formatAmount(BigInt(stake), decimals),
      payout: formatAmount(BigInt(payout), decimals),
    }));
  }

  async rateHistory({ from, to }: QueryInput<'rateHistory'>): Promise<RatesSince[]> {
    const rows = await this.database.query<RateTable & { since: Date }>(
      `SELECT ${RATES_SINCE} AS since, data->>'base' AS base, data->'rates' AS rates FROM wallet.events
       WHERE ${IS_RATES} AND ${RATES_SINCE} < $1 ORDER BY 1, version`,
      [iso(to)],
    );
    const changes = rows.map((row) => ({ ...row, since: row.since.getTime() }));
    const opening = changes.filter(({ since }) => since <= from).reduce<RateTable | undefined>(withRates, undefined);
    return [...(opening ? [{ ...opening, since: from }] : []), ...changes.filter(({ since }) => since > from)];
  }

  /** A day that no bound cuts is read from its one sum. `more` are figures to count as earlier, whose values are $7 on. */
  #total(
    { by, brand, currency, players }: Grouping,
    bounds: number[],
    withEarlier: boolean,
    more: { sources: string[]; values: unknown[] } = { sources: [], values: [] },
  ): Promise<SumRow[]> {
    const columns = `${GROUPS[by]} AS "group", brand, currency, ${FIGURE_COLUMNS.join(', ')}`;
    const inRange = `start >= $6::text::timestamptz AND start < ($3::timestamptz[])[cardinality($3::timestamptz[])]`;
    const stored = (source: string) =>
      `SELECT width_bucket(start, $3::timestamptz[]) AS span, ${columns} FROM ${source}`;
    const sources = players
      ? [
          stored(
            `unnest($4::text[]) key, LATERAL (SELECT * FROM wallet.player_slots WHERE player_id = key AND ${inRange} OFFSET 0) own`,
          ),
        ]
      : [
          stored(`wallet.daily WHERE ${inRange} AND start <> ALL($5::timestamptz[])`),
          stored(`unnest($5::timestamptz[]) day, LATERAL (
            SELECT * FROM wallet.slots WHERE start >= day AND start < day + interval '24 hours' AND ${inRange} OFFSET 0
          ) cut`),
        ];
    const cutDays = new Set(bounds.flatMap((time) => (time % DAY_MS === 0 ? [] : Math.floor(time / DAY_MS) * DAY_MS)));
    const from = withEarlier ? '-infinity' : iso(bounds[0] ?? 0);
    // The first line names the types of the parameters that this grouping does not use.
    const text = `WITH given AS (SELECT $4::text[], $5::timestamptz[])
      SELECT sums.*, decimals FROM (
        SELECT span, "group", currency, ${FIGURE_TOTALS} FROM (
          ${[...sources, ...more.sources.map((source) => `SELECT 0, ${columns} FROM (${source}) more`)].join(' UNION ALL ')}
        ) figures WHERE ${FILTER} ${by === 'game' ? `AND "group" <> ''` : ''} GROUP BY 1, 2, 3 HAVING sum(entries) > 0
      ) sums JOIN wallet.currencies ON code = currency`;
    const values = [brand ?? null, currency ?? null, bounds.map(iso), players ?? [], [...cutDays].map(iso), from];
    return this.database.transaction(async (sql) => {
      await sql.query('SET LOCAL jit = off');
      return sql.query<SumRow>(text, [...values, ...more.values]);
    });
  }
}
