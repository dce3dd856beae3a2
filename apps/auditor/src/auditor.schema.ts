import { addTagV1, appendOnlyV1, refuseChangeV1, type Schema } from '@croupier/storage';

export const auditSchema: Schema = {
  name: 'audit',
  migrations: [
    {
      name: 'CreateAudit1798156800000',
      statements: [
        refuseChangeV1('audit'),

        `CREATE TABLE audit.head (
          only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
          size bigint NOT NULL,
          note text NOT NULL,
          key text NOT NULL,
          frontier bytea NOT NULL,
          cursors json NOT NULL,
          signer uuid,
          lease_until timestamptz NOT NULL DEFAULT '-infinity'
        ) WITH (fillfactor = 10)`,

        `CREATE TABLE audit.blocks (
          size bigint PRIMARY KEY,
          start bigint NOT NULL UNIQUE CHECK (start < size),
          signed_at timestamptz NOT NULL DEFAULT clock_timestamp(),
          complete_at timestamptz NOT NULL,
          note text NOT NULL,
          key text NOT NULL,
          frontier bytea NOT NULL,
          mentions bigint[] NOT NULL,
          lines bytea NOT NULL
        )`,
        `ALTER TABLE audit.blocks ALTER mentions SET STORAGE EXTERNAL, ALTER lines SET STORAGE EXTERNAL`,
        `CREATE INDEX blocks_by_signing ON audit.blocks (signed_at)`,
        `CREATE INDEX blocks_by_completeness ON audit.blocks (complete_at, size)`,
        `CREATE INDEX blocks_by_mention ON audit.blocks USING gin (mentions) WITH (gin_pending_list_limit = 512)`,
        appendOnlyV1('audit', 'blocks'),

        `CREATE TABLE audit.subtrees (
          index bigint NOT NULL,
          height integer NOT NULL,
          hash bytea NOT NULL,
          PRIMARY KEY (height, index)
        )`,
        appendOnlyV1('audit', 'subtrees'),

        `CREATE TABLE audit.open_rounds (round_id uuid PRIMARY KEY, player_id text NOT NULL, stage text NOT NULL)`,

        `CREATE TABLE audit.review (
          only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
          version bigint NOT NULL DEFAULT 0,
          size bigint NOT NULL DEFAULT 0,
          findings bigint NOT NULL DEFAULT 0,
          totals json
        ) WITH (fillfactor = 10)`,
        `INSERT INTO audit.review DEFAULT VALUES`,

        `CREATE TABLE audit.players (
          player_id text COLLATE "C" PRIMARY KEY,
          due_ms bigint,
          state text NOT NULL
        ) WITH (fillfactor = 50)`,
        `CREATE INDEX players_by_deadline ON audit.players (due_ms) WHERE due_ms IS NOT NULL`,

        `CREATE TABLE audit.claims (pair uuid NOT NULL, version bigint NOT NULL, claims text NOT NULL)`,
        `CREATE INDEX claims_by_pair ON audit.claims (pair)`,
        `CREATE TABLE audit.reveals (pair uuid PRIMARY KEY, reveal json NOT NULL)`,

        `CREATE TABLE audit.findings (
          id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
          found_at timestamptz NOT NULL DEFAULT clock_timestamp(),
          identity uuid NOT NULL UNIQUE,
          finding json NOT NULL
        )`,
        appendOnlyV1('audit', 'findings'),
      ],
    },
    {
      name: 'LightenAudit1798913317133',
      statements: [
        `ALTER TABLE audit.head DROP lease_until, ADD renewals bigint NOT NULL DEFAULT 0,
           ADD polls bigint NOT NULL DEFAULT 0, ADD complete_poll bigint NOT NULL DEFAULT 0,
           ADD open_rounds_size bigint NOT NULL DEFAULT 0`,
        `UPDATE audit.head SET open_rounds_size = size`,

        `CREATE TABLE audit.clock_steps (
          size bigint PRIMARY KEY,
          from_time timestamptz NOT NULL,
          to_time timestamptz NOT NULL
        )`,
        `INSERT INTO audit.clock_steps SELECT * FROM (
           SELECT start, lag(signed_at) OVER (ORDER BY size) AS from_time, signed_at FROM audit.blocks
         ) blocks WHERE signed_at < from_time`,

        // A block brings its mentions in bulk already, so a list of pending ones only takes room and slows a search.
        `ALTER INDEX audit.blocks_by_mention SET (fastupdate = off)`,

        `ALTER TABLE audit.review RENAME TO live_replay`,
        `ALTER TABLE audit.claims ALTER claims DROP NOT NULL, ADD deflated bytea, ADD PRIMARY KEY (pair, version)`,
        `DROP INDEX audit.claims_by_pair`,
        ...addTagV1('audit.findings'),
      ],
    },
    {
      name: 'AddWitnesses1798950000000',
      statements: [
        `CREATE TABLE audit.cosigned (size bigint PRIMARY KEY, note text NOT NULL)`,
        appendOnlyV1('audit', 'cosigned'),
        `CREATE TABLE audit.last_cosigned (
          has_quorum boolean PRIMARY KEY,
          size bigint NOT NULL,
          note text NOT NULL
        ) WITH (fillfactor = 10)`,
        `CREATE TABLE audit.lost_writes (only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row))`,
      ],
    },
    {
      name: 'AddAnchors1799070000000',
      statements: [
        `CREATE TABLE audit.anchors (
          logindex bigint PRIMARY KEY,
          shard integer NOT NULL,
          origin text NOT NULL,
          size bigint NOT NULL,
          note text NOT NULL,
          key text NOT NULL
        )`,
        `CREATE INDEX anchors_by_shard ON audit.anchors (shard, logindex)`,
        `CREATE INDEX anchors_by_size ON audit.anchors (shard, origin, size, logindex)`,
        appendOnlyV1('audit', 'anchors'),
      ],
    },
  ],
};
