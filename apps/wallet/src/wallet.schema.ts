import {
  addTagV1,
  appendOnlyV1,
  compactEventsV2,
  type Schema,
  serviceTablesV1,
  streamHeadsV1,
} from '@croupier/storage';
import { sumBySlots } from './reports/reports.migration.js';

export const walletSchema: Schema = {
  name: 'wallet',
  migrations: [
    {
      name: 'CreateWallet1798156800000',
      statements: [
        ...serviceTablesV1('wallet'),
        streamHeadsV1('wallet'),
        // A request has one answer, and a round one settlement and one answer for each step that wants more stake.
        `CREATE UNIQUE INDEX events_once ON wallet.events (ref, (CASE
          WHEN type LIKE 'croupier.stake.%' THEN (data->>'step')::integer
          WHEN type = 'croupier.round.settled.v1' THEN -1
          ELSE -2
        END))`,
        // A key of fixed width is a quarter of the size: PostgreSQL then leaves a player's earlier pages full.
        `CREATE INDEX bets_by_player ON wallet.events (hashtext(stream), time) WHERE type = 'croupier.bet.accepted.v1'`,
        `CREATE INDEX bets_by_time ON wallet.events (time, position) WHERE type = 'croupier.bet.accepted.v1'`,
        `CREATE INDEX transfers_by_reference ON wallet.events ((data->>'reference')) WHERE type LIKE 'croupier.transfer.%'`,
        `CREATE INDEX control_changes ON wallet.events (position) WHERE type = 'croupier.control.changed.v1'`,

        `CREATE TABLE wallet.currencies (code text PRIMARY KEY, decimals integer NOT NULL)`,

        `CREATE TABLE wallet.accounts (
          player_id text COLLATE "C" NOT NULL,
          currency text COLLATE "C" NOT NULL,
          entries bigint NOT NULL,
          settlements bigint NOT NULL,
          cashier numeric(60) NOT NULL,
          available numeric(60) NOT NULL CHECK (available >= 0),
          in_play numeric(60) NOT NULL CHECK (in_play >= 0),
          house numeric(60) NOT NULL,
          PRIMARY KEY (player_id, currency),
          CONSTRAINT balanced CHECK (cashier + available + in_play + house = 0)
        ) WITH (fillfactor = 50)`,

        // `position` is that of the event that the entry stands for.
        `CREATE TABLE wallet.entries (
          position bigint PRIMARY KEY,
          sequence bigint NOT NULL,
          time timestamptz NOT NULL,
          currency text COLLATE "C" NOT NULL,
          kind text COLLATE "C" NOT NULL,
          game text COLLATE "C",
          cashier numeric(60) NOT NULL,
          available numeric(60) NOT NULL,
          in_play numeric(60) NOT NULL,
          house numeric(60) NOT NULL,
          CONSTRAINT balanced CHECK (cashier + available + in_play + house = 0)
        )`,
        appendOnlyV1('wallet', 'entries'),
        `CREATE INDEX entries_by_time ON wallet.entries USING brin (time) WITH (autosummarize = on)`,

        `CREATE TABLE wallet.open_stakes (
          round_id uuid PRIMARY KEY,
          accepted_at timestamptz NOT NULL,
          exclusive boolean NOT NULL,
          player_id text COLLATE "C" NOT NULL,
          game text COLLATE "C" NOT NULL
        )`,
        `CREATE UNIQUE INDEX one_open_round ON wallet.open_stakes (player_id, game) WHERE exclusive`,

        // `old` holds until `effective_at`, and `new` from then on.
        `CREATE TABLE wallet.controls (
          owner text COLLATE "C" NOT NULL,
          control text COLLATE "C" NOT NULL,
          old jsonb NOT NULL,
          new jsonb NOT NULL,
          effective_at timestamptz NOT NULL,
          PRIMARY KEY (owner, control)
        )`,

        `CREATE TABLE wallet.usage (
          last_bet_at timestamptz,
          day date NOT NULL,
          player_id text COLLATE "C" NOT NULL,
          currency text COLLATE "C" NOT NULL,
          deposited numeric(60) NOT NULL,
          staked numeric(60) NOT NULL,
          returned numeric(60) NOT NULL,
          PRIMARY KEY (player_id, day, currency)
        ) WITH (fillfactor = 70)`,

        // A transfer has no game, which is '' here so that it can be in the key.
        `CREATE TABLE wallet.daily (
          entries bigint NOT NULL,
          day date NOT NULL,
          currency text COLLATE "C" NOT NULL,
          game text COLLATE "C" NOT NULL,
          kind text COLLATE "C" NOT NULL,
          cashier numeric(60) NOT NULL,
          available numeric(60) NOT NULL,
          in_play numeric(60) NOT NULL,
          house numeric(60) NOT NULL,
          PRIMARY KEY (day, currency, game, kind)
        ) WITH (fillfactor = 70)`,

        // How far the events have been added to wallet.daily, and copied to the public topics.
        `CREATE TABLE wallet.cursors (name text PRIMARY KEY, position bigint NOT NULL) WITH (fillfactor = 10)`,
        `INSERT INTO wallet.cursors VALUES ('summed', 0), ('published', 0)`,
      ],
    },
    {
      name: 'AddSharedStakes1798196400000',
      statements: ['ALTER TABLE wallet.open_stakes ADD shared boolean NOT NULL DEFAULT false'],
    },
    {
      name: 'PublishInLanes1798221600000',
      statements: [
        `CREATE TABLE wallet.published (lane integer PRIMARY KEY, position bigint NOT NULL) WITH (fillfactor = 10)`,
        `INSERT INTO wallet.published SELECT generate_series(0, 15), position FROM wallet.cursors WHERE name = 'published'`,
      ],
    },
    {
      name: 'CompactEventsAndAccounts1798913000000',
      statements: [
        'DROP TABLE wallet.heads',
        `DROP INDEX wallet.events_once, wallet.bets_by_player, wallet.bets_by_time, wallet.transfers_by_reference,
           wallet.control_changes`,
        ...addTagV1('wallet.events'),

        // An event that moves money is itself the ledger's entry. `sequence` counts an account's entries.
        'ALTER TABLE wallet.events ADD sequence bigint',
        `CREATE FUNCTION wallet.sequence_at(bigint) RETURNS bigint LANGUAGE sql STABLE
           AS 'SELECT sequence FROM wallet.entries WHERE position = $1'`,
        ...compactEventsV2('wallet', {
          types: `transfer.made transfer.refused bet.accepted bet.refused stake.added stake.refused rounding.credited
            round.settled control.changed rates.changed`,
          key: 'bigint',
          alsoAlter: ['ALTER sequence TYPE bigint USING wallet.sequence_at(position)'],
        }),
        'DROP FUNCTION wallet.sequence_at',
        'DROP TABLE wallet.entries',

        `CREATE UNIQUE INDEX events_once ON wallet.events (ref, (CASE
          WHEN type IN ('croupier.stake.added.v1', 'croupier.stake.refused.v1') THEN (data->>'step')::integer
          WHEN type = 'croupier.round.settled.v1' THEN -1
          ELSE -2
        END))`,
        `CREATE INDEX bets_by_player ON wallet.events (hashtext(stream), time) WHERE type = 'croupier.bet.accepted.v1'`,
        `CREATE INDEX bets_by_game ON wallet.events (hashtext(stream), hashtext(coalesce(data->>0, data->>'game')), time)
         WHERE type = 'croupier.bet.accepted.v1'`,
        `CREATE INDEX bets_by_time ON wallet.events (time, position) WHERE type = 'croupier.bet.accepted.v1'`,
        `CREATE INDEX voids_by_player ON wallet.events (hashtext(stream))
         WHERE type = 'croupier.round.settled.v1' AND coalesce(data->>2, data->>'outcome') = 'void'`,
        `CREATE INDEX transfers_by_reference ON wallet.events ((data->>'reference'))
         WHERE type IN ('croupier.transfer.made.v1', 'croupier.transfer.refused.v1')`,
        `CREATE INDEX control_changes ON wallet.events (position) WHERE type = 'croupier.control.changed.v1'`,
        `CREATE INDEX events_by_time ON wallet.events USING brin (time) WITH (autosummarize = on)`,
        'ANALYZE wallet.events',

        // An account's row takes over the usage of its latest day, and wallet.usage keeps the earlier days.
        `ALTER TABLE wallet.accounts ADD carry bigint NOT NULL DEFAULT 0 CHECK (carry >= 0),
           ADD day date NOT NULL DEFAULT 'epoch', ADD deposited numeric(60) NOT NULL DEFAULT 0,
           ADD staked numeric(60) NOT NULL DEFAULT 0, ADD returned numeric(60) NOT NULL DEFAULT 0,
           ADD last_bet_at timestamptz`,
        `WITH latest AS (
           SELECT player_id, currency, max(day) AS day, max(last_bet_at) AS bet_at FROM wallet.usage GROUP BY 1, 2
         ), moved AS (
           DELETE FROM wallet.usage usage USING latest
           WHERE (usage.player_id, usage.currency, usage.day) = (latest.player_id, latest.currency, latest.day)
           RETURNING usage.*, bet_at
         )
         UPDATE wallet.accounts account SET (day, deposited, staked, returned, last_bet_at) =
           (moved.day, moved.deposited, moved.staked, moved.returned, bet_at)
         FROM moved WHERE (account.player_id, account.currency) = (moved.player_id, moved.currency)`,
        'ALTER TABLE wallet.usage DROP last_bet_at',

        // wallet.open_stakes keeps the rounds that can wait for their player. The stakes of the rest are listed here.
        `CREATE TABLE wallet.summed (
          position bigint NOT NULL,
          one_step_stakes uuid[] NOT NULL,
          only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row)
        ) WITH (fillfactor = 10)`,
        `INSERT INTO wallet.summed SELECT position, ARRAY(
           SELECT ref FROM wallet.events WHERE type = 'croupier.bet.accepted.v1' AND position <= summed.position
             AND coalesce(data->>7, data->>'exclusive') = 'false' AND ref IN (
               SELECT round_id FROM wallet.open_stakes
               UNION SELECT ref FROM wallet.events WHERE type = 'croupier.round.settled.v1' AND position > summed.position
             ) ORDER BY ref
         ) FROM wallet.cursors summed WHERE name = 'summed'`,
        'DROP TABLE wallet.cursors',
        'DELETE FROM wallet.open_stakes WHERE NOT exclusive',
        'ALTER TABLE wallet.open_stakes DROP exclusive',
        'CREATE UNIQUE INDEX one_open_round ON wallet.open_stakes (player_id, game)',

        // A rate is text, so that it reads back as it was sent.
        'CREATE TABLE wallet.rates (currency text PRIMARY KEY, base text NOT NULL, rate text NOT NULL)',
      ],
    },
    {
      name: 'AnnounceTermsAndStarts1798950100000',
      statements: [
        `ALTER TYPE wallet.event_type ADD VALUE 'croupier.terms.announced.v1'`,
        `ALTER TYPE wallet.event_type ADD VALUE 'croupier.service.started.v1'`,
        // `version` is that of the announcement in the house's stream.
        `CREATE TABLE wallet.terms (
          version bigint PRIMARY KEY,
          time timestamptz NOT NULL,
          name text NOT NULL,
          terms jsonb NOT NULL
        )`,
      ],
    },
    {
      name: 'AddBrands1799060000000',
      statements: [
        ...'brand.changed shard.changed free-rounds.granted free-rounds.ended funds.moved debit.reversed'
          .split(' ')
          .map((type) => `ALTER TYPE wallet.event_type ADD VALUE 'croupier.${type}.v1'`),
        // In the house's stream, `sequence` numbers the changes that other shards copy.
        'ALTER TABLE wallet.events DISABLE TRIGGER append_only',
        `UPDATE wallet.events SET sequence = number FROM (
          SELECT position, row_number() OVER (ORDER BY version) AS number FROM wallet.events
          WHERE wallet.stream_key(stream) = wallet.stream_key('.') AND stream = '.' AND type::text LIKE '%.changed.v1'
        ) changes WHERE events.position = changes.position`,
        'ALTER TABLE wallet.events ENABLE TRIGGER append_only',
        `CREATE UNIQUE INDEX house_changes ON wallet.events (sequence) WHERE stream = '.' AND sequence IS NOT NULL`,
        `CREATE TABLE wallet.brands (
          id text COLLATE "C" PRIMARY KEY,
          settings jsonb NOT NULL,
          sealed_keys text,
          sealed_secret text
        )`,
        'CREATE TABLE wallet.shards (shard integer PRIMARY KEY, weight integer NOT NULL, restore_id uuid)',
        'CREATE TABLE wallet.placements (player_id text COLLATE "C" PRIMARY KEY, shard integer NOT NULL)',
        'INSERT INTO wallet.placements SELECT DISTINCT player_id, 1 FROM wallet.accounts',
        'CREATE TABLE wallet.spent_codes (id uuid PRIMARY KEY, expires_at timestamptz NOT NULL)',
        'CREATE INDEX spent_codes_by_expiry ON wallet.spent_codes (expires_at)',
        `CREATE TABLE wallet.grants (
          id uuid PRIMARY KEY,
          version bigint NOT NULL,
          granted_at timestamptz NOT NULL,
          expires_at timestamptz NOT NULL,
          used integer NOT NULL,
          open integer NOT NULL,
          forfeits boolean NOT NULL,
          player_id text COLLATE "C" NOT NULL,
          terms jsonb NOT NULL,
          won numeric(60) NOT NULL,
          end_reason text,
          wallet_token text
        )`,
        'CREATE TABLE wallet.grant_owners (id uuid PRIMARY KEY, player_id text COLLATE "C" NOT NULL)',
        'CREATE INDEX grants_by_player ON wallet.grants (player_id, version)',
        'CREATE INDEX live_grants ON wallet.grants (player_id) WHERE end_reason IS NULL OR open > 0',
        'CREATE INDEX grants_by_expiry ON wallet.grants (expires_at) WHERE end_reason IS NULL',
        // A row lives for moments, so the table is cleared of dead ones early and at full speed.
        `CREATE TABLE wallet.calls (
          id uuid PRIMARY KEY,
          created_at timestamptz NOT NULL DEFAULT now(),
          due_at timestamptz,
          attempts integer NOT NULL,
          is_debit boolean NOT NULL,
          is_refused boolean NOT NULL DEFAULT false,
          player_id text COLLATE "C" NOT NULL,
          brand text COLLATE "C" NOT NULL,
          cause text,
          call json NOT NULL
        ) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_cost_delay = 0)`,
        'CREATE INDEX calls_by_player ON wallet.calls (player_id)',
      ],
    },
    sumBySlots,
  ],
};
