import type { Projection } from '@croupier/storage';

const ENDED = `type = 'croupier.round.ended.v1'`;

export const engineProjections: Projection[] = [
  {
    table: 'engine.open_rounds',
    key: ['round_id'],
    columns: ['player_id', 'step', 'expires_at'],
    holdsSecrets: true,
    fromEvents: `
      SELECT stream::uuid AS round_id, min(data->>'playerId') AS player_id,
        (count(*) FILTER (WHERE type LIKE 'croupier.action.%'))::integer AS step,
        max(time) + min((data->>'idleSeconds')::integer) * interval '1 second' AS expires_at
      FROM engine.events open WHERE NOT EXISTS (SELECT FROM engine.events WHERE stream = open.stream AND ${ENDED})
      GROUP BY stream`,
  },
  {
    table: 'engine.pair_tallies',
    key: ['server_seed_hash'],
    columns: ['ended_rounds', 'last_ended_at'],
    fromEvents: `
      SELECT started.data->>'serverSeedHash' COLLATE "C" AS server_seed_hash,
        count(*) AS ended_rounds, max(ended.time) AS last_ended_at
      FROM engine.events started JOIN engine.events ended USING (stream)
      WHERE started.version = 1 AND ended.${ENDED} GROUP BY 1`,
  },
];
