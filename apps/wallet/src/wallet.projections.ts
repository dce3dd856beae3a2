import { HOUSE_STREAM } from '@croupier/contracts';
import { CARRY_PER_UNIT } from '@croupier/money';
import type { Projection } from '@croupier/storage';
import { grantsProjection } from './free-rounds/grants.sql.js';
import { ACCOUNT_COLUMNS } from './ledger/accounts.sql.js';
import { ACCEPTED, entriesWhere, field, MOVES_MONEY, SETTLED, SUMS } from './ledger/entries.sql.js';
import { reportsProjections } from './reports/reports.projections.js';

const ENTRIES = entriesWhere('true');

/** Each account's days, with the books' change on each. */
const DAYS = `
  SELECT *, day = max(day) OVER (PARTITION BY player_id, currency) AS is_latest FROM (
    SELECT player_id, currency, (time AT TIME ZONE 'UTC')::date AS day, ${SUMS}, sum(remainder) AS remainder,
      count(*) AS entries, count(*) FILTER (WHERE kind IN ('settlement', 'void')) AS settlements,
      coalesce(sum(available) FILTER (WHERE kind = 'deposit'), 0) AS deposited,
      coalesce(sum(in_play) FILTER (WHERE kind = 'stake'), 0) AS staked,
      coalesce(sum(available) FILTER (WHERE game IS NOT NULL AND kind <> 'stake' AND free_stake = 0), 0) AS returned,
      max(time) FILTER (WHERE is_bet) AS last_bet_at
    FROM (${ENTRIES}) entries GROUP BY 1, 2, 3
  ) days`;

const IS_CHANGE = `stream = '${HOUSE_STREAM}' AND type::text LIKE '%.changed.v1'`;

const USAGE = ['deposited', 'staked', 'returned'];

export const walletProjections: Projection[] = [
  {
    table: 'wallet.events',
    key: ['position'],
    columns: ['sequence'],
    besideEvents: true,
    fromEvents: `
      SELECT position, CASE WHEN ${MOVES_MONEY} THEN
        count(*) FILTER (WHERE ${MOVES_MONEY}) OVER (PARTITION BY stream, ${field('currency')} ORDER BY version)
        WHEN ${IS_CHANGE} THEN count(*) FILTER (WHERE ${IS_CHANGE}) OVER (PARTITION BY stream ORDER BY version)
      END AS sequence FROM wallet.events`,
  },
  {
    table: 'wallet.accounts',
    key: ['player_id', 'currency'],
    columns: ACCOUNT_COLUMNS,
    fromEvents: `
      SELECT player_id, currency, ${SUMS}, sum(entries) AS entries, sum(settlements) AS settlements,
        sum(remainder) % ${CARRY_PER_UNIT} AS carry, max(day) AS day, max(last_bet_at) AS last_bet_at,
        ${USAGE.map((name) => `sum(${name}) FILTER (WHERE is_latest) AS ${name}`).join(', ')}
      FROM (${DAYS}) days GROUP BY player_id, currency`,
  },
  {
    table: 'wallet.usage',
    key: ['player_id', 'day', 'currency'],
    columns: USAGE,
    fromEvents: `SELECT * FROM (${DAYS}) days WHERE NOT is_latest`,
  },
  {
    table: 'wallet.open_stakes',
    key: ['round_id'],
    columns: ['player_id', 'game', 'shared', 'accepted_at'],
    fromEvents: `
      SELECT ref AS round_id, stream AS player_id, ${field('game')} COLLATE "C" AS game,
        data->'shared' IS NOT NULL AS shared, time AS accepted_at
      FROM wallet.events bet WHERE ${ACCEPTED} AND ${field('exclusive')} = 'true'
        AND NOT EXISTS (SELECT FROM wallet.events WHERE ref = bet.ref AND ${SETTLED})`,
  },
  {
    table: 'wallet.controls',
    key: ['owner', 'control'],
    columns: ['old', 'new', 'effective_at'],
    fromEvents: `
      SELECT DISTINCT ON (1, 2) stream AS owner, data->>'control' COLLATE "C" AS control,
        (data->CASE WHEN (data->>'effectiveAt')::timestamptz > time THEN 'old' ELSE 'new' END)::jsonb AS old,
        (data->'new')::jsonb AS new, (data->>'effectiveAt')::timestamptz AS effective_at
      FROM wallet.events WHERE type = 'croupier.control.changed.v1' ORDER BY 1, 2, version DESC`,
  },
  {
    table: 'wallet.rates',
    key: ['currency'],
    columns: ['base', 'rate'],
    fromEvents: `
      WITH changes AS (
        SELECT version, data->>'base' AS base, data->'rates' AS rates FROM wallet.events
        WHERE stream = '${HOUSE_STREAM}' AND type = 'croupier.rates.changed.v1'
      ), last_base AS (
        SELECT base FROM changes ORDER BY version DESC LIMIT 1
      )
      SELECT DISTINCT ON (key) key AS currency, base, value AS rate FROM changes, json_each_text(rates)
      WHERE version > (SELECT coalesce(max(version), 0) FROM changes WHERE base <> (TABLE last_base))
      ORDER BY key, version DESC`,
  },
  {
    table: 'wallet.brands',
    key: ['id'],
    columns: ['settings'],
    holdsSecrets: true,
    fromEvents: `
      SELECT DISTINCT ON (1) data->'brand'->>'id' COLLATE "C" AS id, (data->'brand')::jsonb AS settings FROM wallet.events
      WHERE stream = '${HOUSE_STREAM}' AND type = 'croupier.brand.changed.v1' ORDER BY 1, version DESC`,
  },
  {
    table: 'wallet.shards',
    key: ['shard'],
    columns: ['weight', 'restore_id'],
    fromEvents: `
      SELECT (data->>'shard')::integer AS shard, (array_agg(data->>'weight' ORDER BY version DESC))[1]::integer AS weight,
        (array_agg(data->>'changeId' ORDER BY version DESC) FILTER (WHERE data->>'restored' IS NOT NULL))[1]::uuid AS restore_id
      FROM wallet.events WHERE stream = '${HOUSE_STREAM}' AND type = 'croupier.shard.changed.v1' GROUP BY 1`,
  },
  grantsProjection,
  {
    table: 'wallet.terms',
    key: ['version'],
    columns: ['time', 'name', 'terms'],
    fromEvents: `
      SELECT version, time, data->>'name' AS name, (data->'terms')::jsonb AS terms FROM wallet.events
      WHERE stream = '${HOUSE_STREAM}' AND type = 'croupier.terms.announced.v1'`,
  },
  ...reportsProjections,
];
