import { type Schema, serviceTablesV1 } from '@croupier/storage';

export const engineSchema: Schema = {
  name: 'engine',
  migrations: [
    {
      name: 'CreateEngine1798156800000',
      statements: [
        ...serviceTablesV1('engine'),

        `CREATE TABLE engine.open_rounds (
          round_id uuid PRIMARY KEY,
          expires_at timestamptz NOT NULL,
          step integer NOT NULL,
          player_id text NOT NULL,
          sealed_bytes text NOT NULL
        )`,
        `CREATE INDEX open_rounds_by_expiry ON engine.open_rounds (expires_at)`,

        `CREATE TABLE engine.pair_tallies (
          server_seed_hash text COLLATE "C" PRIMARY KEY,
          ended_rounds bigint NOT NULL,
          last_ended_at timestamptz NOT NULL
        ) WITH (fillfactor = 50)`,
      ],
    },
  ],
};
